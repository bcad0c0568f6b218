// Builds the ground that a river's recorded lines would have left, where the history has no keyframe of it.

import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import { Ground } from "../ground/ground.ts";
import { groundOf, keyframeOf } from "../ground/keyframe.ts";
import { type ChannelRecord, dequantise } from "./lines.ts";
import { type HistoryRecord, isLine, type RecordOf } from "./records.ts";

const MUD_INTERVAL = ticks(4);
/** A little over the time between the keyframes that a show keeps. */
const MAX_GAP = ticks(65);

/** Changes the ground, and returns it. */
export function followLines(ground: Ground, lines: readonly ChannelRecord[]): Ground {
  let settledAt = lines.at(0)?.tick ?? 0;
  for (const { kind, tick, points } of lines) {
    const line = dequantise(points);
    if (kind === "lake") ground.addLake(line);
    else ground.sweep(line);
    if (kind === "lake" || tick - settledAt < MUD_INTERVAL) continue;
    ground.settleMud(line, Math.min(tick - settledAt, 2 * MUD_INTERVAL) / TICKS_PER_SECOND);
    settledAt = tick;
  }
  return ground;
}

/** Adds keyframes of the ground to records that lack them: those of an archive that is old, or has been thinned. */
export class GroundFiller {
  #last: RecordOf<"ground"> | undefined;
  #linesSince: ChannelRecord[] = [];

  /** Give it each record once, oldest first. */
  *fill(records: Iterable<HistoryRecord>): Generator<HistoryRecord> {
    for (const record of records) {
      yield record;
      this.#note(record);
      if (record.kind === "scar" && record.tick - this.#linesSince[0].tick > MAX_GAP) yield* this.catchUp();
    }
  }

  /** Gives a keyframe as of the last line, unless the last keyframe will do. */
  *catchUp(): Generator<HistoryRecord> {
    const last = this.#last;
    const lines = this.#linesSince.splice(0);
    if (lines.length === 0 || last?.waits) return;
    const { tick, aspect, width } = lines.at(-1)!;
    const fits = last?.aspect === aspect && last.riverWidth === width;
    const ground = followLines(fits ? groundOf(last) : Ground.untouched(aspect, width), lines);
    const landTick = tick + (last ? last.landTick - last.tick : 0);
    yield (this.#last = { kind: "ground", tick, landTick, waits: false, isKept: true, ...keyframeOf(ground) });
  }

  #note(record: HistoryRecord): void {
    const clearsLand = record.kind === "land" || (record.kind === "river" && record.realRiver);
    if (clearsLand || record.kind === "ground") [this.#last, this.#linesSince] = [undefined, []];
    if (record.kind === "ground") this.#last = record;
    if (record.kind === "land") for (const inner of record.history.records) this.#note(inner);
    if (isLine(record)) this.#linesSince.push(record);
  }
}
