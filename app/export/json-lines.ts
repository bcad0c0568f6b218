import type { Point, Rectangle } from "../../renderer/core/river/geometry.ts";

/** The river at one moment: one line of a `.jsonl` file. */
export interface Sample {
  seconds: number;
  width: number;
  view: Rectangle;
  cutoffs: number;
  centerline: Point[];
  /** River years since this river began. */
  years: number;
}

function rounded(_key: string, value: unknown): unknown {
  return typeof value === "number" ? Math.round(value * 1e4) / 1e4 : value;
}

export async function* jsonLines(samples: Iterable<Sample> | AsyncIterable<Sample>): AsyncGenerator<string> {
  for await (const sample of samples) yield `${JSON.stringify(sample, rounded)}\n`;
}
