import { text } from "node:stream/consumers";
import { withValidSettings } from "#config/edit-settings.ts";
import type { Settings } from "#config/settings.ts";
import type { ArchiveSummary, HourlyUse } from "#core/messages/console-api.ts";
import { lookFromSettings } from "#core/picture/look.ts";
import { clamp } from "#core/geometry/geometry.ts";
import { ticks } from "#core/basics/ticks.ts";
import { floodplainPeriod } from "../export/period.ts";
import { drawPeriod } from "../export/vectors.ts";
import { HOUR_MS } from "#app/system/time/clock.ts";
import type { ArchiveReader } from "./reader.ts";

/** A sketch shows this much history, with one scar in each interval. */
const SKETCH_LENGTH = ticks(150);
const SKETCH_SCAR_INTERVAL = ticks(5);

export interface Sketch {
  time: number;
  svg: string;
}

type UseRow = Record<"span" | "hour" | "ticks" | "sinuosity" | "cutoffs" | "touch" | "osc" | "tuio", number>;

/** The dates that the archive covers, and its use by the hour. */
export function summarise(archive: ArchiveReader): ArchiveSummary {
  const movedSpans = new Map(
    archive.spans.filter(({ correction }) => correction !== 0).map((span) => [span.firstTick, span]),
  );
  const correctedHour = ({ span, hour }: UseRow): number => {
    const moved = movedSpans.get(span);
    if (!moved) return hour;
    const middle = clamp((hour + 0.5) * HOUR_MS, moved.firstTime, moved.lastTime);
    return Math.floor((middle + moved.correction) / HOUR_MS);
  };
  const byHour = Map.groupBy(archive.rows<UseRow>("SELECT * FROM hourly_use"), correctedHour);
  const hours = Array.from(byHour, ([hour, parts]): HourlyUse => {
    const total = (of: (row: UseRow) => number): number => parts.reduce((sum, row) => sum + of(row), 0);
    const tickCount = total((row) => row.ticks);
    return {
      time: hour * HOUR_MS,
      minutes: Number((tickCount / ticks(60)).toFixed(1)),
      touch: total((row) => row.touch),
      osc: total((row) => row.osc),
      tuio: total((row) => row.tuio),
      cutoffs: total((row) => row.cutoffs),
      sinuosity: Number((total((row) => row.sinuosity * row.ticks) / tickCount).toFixed(2)),
    };
  });
  return {
    from: archive.firstScarFrom()?.time,
    until: archive.lastScarUntil()?.time,
    hours: hours.toSorted((a, b) => a.time - b.time),
  };
}

/** A light drawing of the last kept moment at or before a time, for the console's timeline. */
export async function sketchAt(archive: ArchiveReader, time: number, settings: Settings): Promise<Sketch | undefined> {
  const scar = archive.lastScarUntil(time) ?? archive.firstScarFrom();
  if (!scar) return undefined;
  const { first, last } = floodplainPeriod(archive, { first: scar, last: scar });
  const period = { first: { ...first, tick: Math.max(first.tick, last.tick - SKETCH_LENGTH) }, last };
  const { palette } = lookFromSettings(withValidSettings(settings, Object.entries(archive.lookAt(last.tick) ?? {})));
  return { time: last.time, svg: await text(drawPeriod(archive, period, SKETCH_SCAR_INTERVAL, palette, () => {})) };
}
