// A worker thread that reads one river, since a large file would block the main process for seconds.

import { parentPort, workerData } from "node:worker_threads";
import type { RiverJob } from "./course-cache.ts";
import { readRiver } from "./read-river.ts";
import { reportOnRiver } from "./report.ts";

const { request, previewAspect } = workerData as RiverJob;
parentPort!.postMessage(await (previewAspect ? reportOnRiver(request, previewAspect) : readRiver(request)));
