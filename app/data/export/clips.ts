import { ticks } from "#core/basics/ticks.ts";
import { PARTITION_TICKS } from "../archive/format.ts";
import type { ArchiveReader } from "../archive/reader.ts";
import type { Period } from "./period.ts";

/** A longer period would be a blur, so it is shown as several clips spread through it. */
const MAX_SINGLE_CLIP = ticks(3600);
const CLIP_SECONDS = 2.5;

/** The stretches of ticks that a film shows. */
export function chooseClips(
  archive: ArchiveReader,
  { first, last }: Period,
  seconds: number,
): [from: number, to: number][] {
  const partitions = archive.partitionsBetween(first.tick, last.tick);
  const noneMissing = partitions.length === partitions[partitions.length - 1] - partitions[0] + 1;
  if (noneMissing && last.tick - first.tick <= MAX_SINGLE_CLIP) return [[first.tick, last.tick]];
  const count = Math.min(partitions.length, Math.max(2, Math.round(seconds / CLIP_SECONDS)));
  // Each clip is the second half of a partition, so that the first half has built up a floodplain.
  return Array.from({ length: count }, (_, i) => {
    const partition = partitions[Math.round((i * (partitions.length - 1)) / (count - 1))];
    const to = Math.min((partition + 1) * PARTITION_TICKS - 1, last.tick);
    return [Math.max(to - PARTITION_TICKS / 2, partition * PARTITION_TICKS, first.tick), to];
  });
}

/** The tick of each frame, clip by clip. There are exactly `count`, shared out by the clips' lengths. */
export function frameTicks(clips: readonly [from: number, to: number][], count: number): number[][] {
  const total = clips.reduce((sum, [from, to]) => sum + to - from + 1, 0);
  let ticksBefore = 0;
  return clips.flatMap(([from, to]) => {
    const framesBefore = Math.round((count * ticksBefore) / total);
    ticksBefore += to - from + 1;
    const length = Math.round((count * ticksBefore) / total) - framesBefore;
    return length > 0
      ? [Array.from({ length }, (_, i) => Math.round(from + ((to - from) * i) / Math.max(1, length - 1)))]
      : [];
  });
}
