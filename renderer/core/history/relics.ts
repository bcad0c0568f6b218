// The recent history covers ten minutes. Relics are a thinning sample of lakes from the whole exhibition, which the
// picture shows as ancient channels. They are few: about 45 after a day, 80 after a week and 260 after a year.
import { norm } from "../geometry/geometry.ts";
import { ticks } from "../basics/ticks.ts";
import { type ChannelRecord, FIELDS_PER_POINT, STEPS_PER_UNIT } from "./lines.ts";

/** One relic is chosen in each interval, from the lakes of its last `SAMPLE_TICKS`. */
const RELIC_INTERVAL = ticks(600);
const SAMPLE_TICKS = ticks(120);
const MAX_RELICS = 400;
/** In widths. A lake whose ends are further apart is a whole abandoned river, not a loop. */
const MAX_NECK = 15;

const intervalOf = (tick: number): number => Math.floor(tick / RELIC_INTERVAL);

/** The older the intervals, the fewer keep their relic. Spacings are powers of two, so one that has gone never returns. */
function spacingAt(intervalsAgo: number): number {
  return 2 ** Math.floor(0.7 * Math.log2(Math.max(1, intervalsAgo / 3)));
}

/** The stretches of ticks whose lakes can be relics at a given tick, newest first. Each is later than `after`, up to `until`. */
export function relicSamples(tick: number): { after: number; until: number }[] {
  const current = intervalOf(tick);
  const samples = [];
  for (let interval = current - 1; interval >= 0 && samples.length < MAX_RELICS; interval--) {
    const end = (interval + 1) * RELIC_INTERVAL - 1;
    if (interval % spacingAt(current - interval) === 0) samples.push({ after: end - SAMPLE_TICKS, until: end });
  }
  return samples;
}

/** How far a lake reaches from the valley's axis, or -1 if it is not a loop. */
function outermostReach({ points, aspect, width }: ChannelRecord): number {
  const count = points.length / FIELDS_PER_POINT;
  const xs = points.subarray(0, count);
  const ys = points.subarray(count, 2 * count);
  if (norm(xs[count - 1] - xs[0], ys[count - 1] - ys[0]) > MAX_NECK * width * STEPS_PER_UNIT) return -1;
  return (aspect < 1 ? xs : ys).reduce((most, across) => Math.max(most, Math.abs(across)), 0);
}

/** Chooses the lake that lies farthest out, since the river is least likely to erase that one. */
function chooseRelic(records: readonly ChannelRecord[]): ChannelRecord | undefined {
  const loops = records.filter((record) => record.kind === "lake" && outermostReach(record) >= 0);
  return loops.toSorted((a, b) => outermostReach(b) - outermostReach(a))[0];
}

/**
 * The relics at a tick, oldest first, given those at an earlier tick. Returns the same array if no interval has ended.
 * `recordsBetween` is asked for the samples that have ended since.
 */
export function advanceRelics(
  relics: readonly ChannelRecord[],
  fromTick: number,
  tick: number,
  recordsBetween: (after: number, until: number) => ChannelRecord[],
): readonly ChannelRecord[] {
  if (intervalOf(tick) <= intervalOf(fromTick)) return relics;
  const known = new Map(relics.map((relic) => [intervalOf(relic.tick), relic]));
  return relicSamples(tick)
    .toReversed()
    .flatMap(
      ({ after, until }) =>
        (until < fromTick ? known.get(intervalOf(until)) : chooseRelic(recordsBetween(after, until))) ?? [],
    );
}
