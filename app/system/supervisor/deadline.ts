import type { CancelTimer, Clock } from "../time/clock.ts";

/** The last part of a deadline is timed separately. See `startDeadline`. */
const LAST_PART_MS = 1000;

/**
 * After the whole machine has stalled or slept, overdue timers fire before waiting messages are read. So a deadline
 * is two timers in a row, which gives those messages time to arrive.
 */
export function startDeadline(clock: Clock, ms: number, onMissed: () => void): CancelTimer {
  let cancel = clock.after(Math.max(0, ms - LAST_PART_MS), () => (cancel = clock.after(LAST_PART_MS, onMissed)));
  return () => cancel();
}
