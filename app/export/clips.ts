import { ticks } from "../../renderer/river/clock.ts";
import { type Reader, RUN } from "../archive/reader.ts";
import type { Period } from "./period.ts";

/** More river than this in one film would be a blur, so a longer period is shown as clips spread through it. */
const MOST_UNBROKEN = ticks(3600);
const CLIP_SECONDS = 2.5;

/** The stretches of ticks that a film shows. */
export function clipsOf(archive: Reader, { first, last }: Period, seconds: number): [from: number, to: number][] {
  const runs = archive.runsBetween(first.tick, last.tick);
  const unbroken = runs.length === runs[runs.length - 1] - runs[0] + 1;
  if (unbroken && last.tick - first.tick <= MOST_UNBROKEN) return [[first.tick, last.tick]];
  const count = Math.min(runs.length, Math.max(2, Math.round(seconds / CLIP_SECONDS)));
  // A run's second half, because its first lays the floodplain.
  return Array.from({ length: count }, (_, i) => {
    const run = runs[Math.round((i * (runs.length - 1)) / (count - 1))];
    const to = Math.min((run + 1) * RUN - 1, last.tick);
    return [Math.max(to - RUN / 2, run * RUN, first.tick), to];
  });
}
