// A worker thread that reads one river, since a large file would block the main process for seconds.

import { parentPort, workerData } from "node:worker_threads";
import type { RiverJob } from "./course-cache.ts";
import { readRiver, withFans } from "./read-river.ts";
import { reportOnRiver } from "./report.ts";

const { request, previewAspect } = workerData as RiverJob;
if (previewAspect) parentPort!.postMessage(await reportOnRiver(request, previewAspect));
else {
  const { river, errors } = await readRiver(request);
  parentPort!.postMessage({ river: river && withFans(river, request), errors });
}
