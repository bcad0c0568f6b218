import type { Services } from "../services.ts";
import type { CancelTimer } from "../time/clock.ts";
import { Retry, type RetryOptions } from "./jobs.ts";

/** Repeats an attempt without end: `intervalMs` after a success, and with back-off after a failure. Returns a function that stops it. */
export function poll(services: Services, intervalMs: number, options: RetryOptions): () => void {
  let stopped = false;
  let cancelWait: CancelTimer | undefined;
  let retry: Retry;
  const attempt = async (): Promise<void> => {
    await options.attempt();
    if (!stopped) cancelWait = services.clock.after(intervalMs, start);
  };
  const start = (): void => void (retry = new Retry(services, { ...options, attempt }));
  start();
  return () => {
    stopped = true;
    cancelWait?.();
    retry.finish();
  };
}
