import type { Palette } from "../../config/presets.ts";
import type { History, Hour } from "../../renderer/console/api.ts";
import { ticks } from "../../renderer/river/clock.ts";
import { drawingOf } from "../export/geometry.ts";
import { lastWindow } from "../export/period.ts";
import type { Reader } from "./reader.ts";
import { HOUR_MS } from "./writer.ts";

const SKETCHED = ticks(150);
const SKETCH_EVERY = ticks(5);

export function historyOf(archive: Reader): History {
  const sql = `SELECT hour * ${HOUR_MS} AS time, round(ticks / ${ticks(60)}.0, 1) AS minutes, touch, osc, tuio, cutoffs,
    round(sinuosity, 2) AS sinuosity FROM hours ORDER BY hour`;
  return { from: archive.firstFrom()?.time, until: archive.lastUntil()?.time, hours: [...archive.rows<Hour>(sql)] };
}

/** A light drawing of the kept moment nearest before a time, for scrubbing through. */
export function sketchOf(archive: Reader, time: number, palette: Palette): { time: number; svg: string } | undefined {
  const moment = archive.lastUntil(time) ?? archive.firstFrom();
  if (!moment) return undefined;
  const { first, last } = lastWindow(archive, { first: moment, last: moment });
  const period = { first: { ...first, tick: Math.max(first.tick, last.tick - SKETCHED) }, last };
  return { time: last.time, svg: [...drawingOf(archive, period, SKETCH_EVERY, palette, () => {})].join("") };
}
