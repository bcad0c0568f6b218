import { once } from "node:events";
import { stat } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { describeError } from "../health/describe-error.ts";
import { type Job, runJob } from "../supervisor/jobs.ts";
import { type Clock, MINUTE_MS } from "../time/clock.ts";
import type { CourseRequest, CourseResult } from "./course.ts";

const READ_DEADLINE_MS = MINUTE_MS;

/** Runs course-worker.ts. */
export function startCourseWorker(script: string, request: CourseRequest): Job<CourseResult> {
  const worker = new Worker(script, { workerData: request });
  return {
    result: once(worker, "message").then(([result]) => result as CourseResult),
    stop: () => void worker.terminate(),
  };
}

/** Reads a centreline in the background, and only if the file or the settings for it have changed. */
export class CourseCache {
  #cached: { key: string; result: CourseResult } | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly startReading: (request: CourseRequest) => Job<CourseResult>,
  ) {}

  async read({ file, width_m, reach }: CourseRequest): Promise<CourseResult> {
    const stats = await stat(file).catch(() => undefined);
    const key = JSON.stringify([file, width_m, reach, stats?.size, stats?.mtimeMs, stats?.ctimeMs]);
    if (this.#cached?.key !== key) {
      const result = await runJob(this.clock, READ_DEADLINE_MS, this.startReading({ file, width_m, reach })).catch(
        (error: unknown) => ({ error: `${file} cannot be read: ${describeError(error)}.` }),
      );
      this.#cached = { key, result };
    }
    return this.#cached.result;
  }
}
