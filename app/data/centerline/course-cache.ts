import { once } from "node:events";
import { stat } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import type { RiverReport } from "#core/messages/console-api.ts";
import { describeError } from "#app/system/health/describe-error.ts";
import { type Job, runJob } from "#app/system/supervisor/jobs.ts";
import { type Clock, MINUTE_MS } from "#app/system/time/clock.ts";
import { filesOf, type RiverRequest, type RiverResult } from "./request.ts";

const READ_DEADLINE_MS = MINUTE_MS;
/** A worker's memory counts as the main process's, which is restarted if it grows past `health.memory_mb`. */
const MAX_HEAP_MB = 1024;

export interface RiverJob {
  request: RiverRequest;
  /** If this is given, the result is a report with a preview of this shape. */
  previewAspect?: number;
}

/** Runs course-worker.ts. */
export function startCourseWorker(script: string, job: RiverJob): Job<unknown> {
  const worker = new Worker(script, { workerData: job, resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB } });
  return {
    result: once(worker, "message").then(([result]) => result as unknown),
    stop: () => void worker.terminate(),
  };
}

async function versionOf(file: string): Promise<unknown> {
  const stats = await stat(file).catch(() => undefined);
  return [stats?.size, stats?.mtimeMs, stats?.ctimeMs];
}

const failure = ({ centerline }: RiverRequest, error: unknown): string =>
  `${centerline} cannot be read: ${describeError(error)}.`;

/** Reads a real river in the background. */
export class CourseCache {
  #cached: { key: string; result: RiverResult } | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly startReading: (job: RiverJob) => Job<unknown>,
  ) {}

  /** Reads again only if the files or the settings for them have changed. */
  async read(request: RiverRequest): Promise<RiverResult> {
    const key = JSON.stringify([request, await Promise.all(filesOf(request).map(versionOf))]);
    try {
      if (this.#cached?.key !== key) this.#cached = { key, result: await this.#run<RiverResult>({ request }) };
      return this.#cached.result;
    } catch (error) {
      // A crash or a missed deadline may not happen again, so it is not kept.
      return { errors: [{ setting: "river.centerline", message: failure(request, error) }] };
    }
  }

  report(request: RiverRequest, previewAspect: number): Promise<RiverReport> {
    return this.#run<RiverReport>({ request, previewAspect }).catch((error: unknown) => ({
      rivers: [],
      notes: [],
      problems: [failure(request, error)],
    }));
  }

  #run<Result>(job: RiverJob): Promise<Result> {
    return runJob(this.clock, READ_DEADLINE_MS, this.startReading(job) as Job<Result>);
  }
}
