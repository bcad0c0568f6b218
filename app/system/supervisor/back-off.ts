/** Each part that retries has its own values. Those for restarting children are in supervised-child.ts. */
export interface BackOff {
  firstMs: number;
  maxMs: number;
}

/** The wait doubles with each failure in a row, counted from 1. */
export function backOffMs({ firstMs, maxMs }: BackOff, failures: number): number {
  return Math.min(firstMs * 2 ** (failures - 1), maxMs);
}
