/** One step of the river is one tick. */
export const TICKS_PER_SECOND = 60;

export function ticks(seconds: number): number {
  return Math.round(seconds * TICKS_PER_SECOND);
}
