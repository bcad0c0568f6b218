// A worker thread that reads one centreline file, since a large one would block the main process for seconds.

import { parentPort, workerData } from "node:worker_threads";
import { type CourseRequest, tryReadCourse } from "./course.ts";

parentPort!.postMessage(tryReadCourse(workerData as CourseRequest));
