export type CancelTimer = () => void;

/** The main process's only source of dates and timers. Tests pass in a fake one, to run a year in minutes. */
export interface Clock {
  /** Milliseconds since 1970. This can be wrong, and can jump either way. */
  now(): number;
  /** Milliseconds since the process started. This never jumps, so use it to measure durations. */
  elapsed(): number;
  after(ms: number, callback: () => void): CancelTimer;
  every(ms: number, callback: () => void): CancelTimer;
}

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  elapsed: () => performance.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
  every(ms, callback) {
    const timer = setInterval(callback, ms);
    return () => clearInterval(timer);
  },
};

export function delay(clock: Clock, ms: number): Promise<void> {
  return new Promise((resolve) => clock.after(ms, resolve));
}

/** Waits for a promise, but for no longer than `ms`. After that it resolves to undefined, and the work goes on. */
export function waitAtMost<Value>(clock: Clock, ms: number, work: Promise<Value>): Promise<Value | undefined> {
  return new Promise((resolve, reject) => {
    const cancel = clock.after(ms, () => resolve(undefined));
    work.then(resolve, reject).finally(cancel).catch(reject);
  });
}
