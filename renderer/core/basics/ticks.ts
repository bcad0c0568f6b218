/** One step of the river is one tick. */
export const TICKS_PER_SECOND = 60;

export function ticks(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}

/** A tick long before any show began. Unlike minus infinity, it can be stored as JSON. */
export const NEVER = -1e12;
