import type { Palette } from "../../config/presets.ts";
import { TICKS_PER_SECOND } from "../../renderer/river/clock.ts";
import type { Point } from "../../renderer/river/geometry.ts";
import { pointsOf, type Stratum } from "../../renderer/show/strata.ts";
import { World } from "../../renderer/show/world.ts";
import type { Reader } from "../archive/reader.ts";
import { LAKE_LIFE, linesOf, riverLayers, type Sample, svg } from "../cli/samples.ts";
import type { Period } from "./period.ts";

/** Few enough for an editor to open, and for a pen to draw in an afternoon. */
const SCARS_IN_A_DRAWING = 150;

type Progress = (done: number) => void;

/** Every lake of a period, and its scars at least `every` ticks apart. The last scar is always among them. */
function* strataOf(archive: Reader, { first, last }: Period, every: number, progress: Progress): Generator<Stratum> {
  let next = first.tick;
  for (const stratum of archive.strata(first.tick - 1, last.tick)) {
    if (stratum.kind === "scar") {
      if (stratum.tick < next && stratum.tick < last.tick) continue;
      next = stratum.tick + every;
      progress((stratum.tick - first.tick + 1) / (last.tick - first.tick + 1));
    }
    yield stratum;
  }
}

/** The lines that `simulate` writes, each with its date and with the lakes and cutoffs since the line before. */
export function* samplesOf(archive: Reader, period: Period, every: number, progress: Progress): Generator<Sample> {
  let previous = period.first.tick - 1;
  const lakes: Point[][] = [];
  for (const stratum of strataOf(archive, period, every, progress)) {
    if (stratum.kind === "lake") {
      lakes.push(pointsOf(stratum));
      continue;
    }
    const { tick, time, width, aspect } = stratum;
    const iso = (date: number): string => new Date(date).toISOString();
    const sample = {
      seconds: (tick - period.first.tick) / TICKS_PER_SECOND,
      width,
      view: new World(aspect).bounds,
      cutoffs: archive.cutoffsUntil(tick),
      centerline: pointsOf(stratum),
      time: iso(time),
      lakes: lakes.splice(0),
      cuts: Array.from(archive.cutoffs(previous, tick), (cut) => ({
        time: iso(cut.time),
        at: cut.at,
        length: cut.length,
        visitor: cut.visitor,
      })),
    };
    previous = tick;
    yield sample;
  }
}

export function drawingOf(
  archive: Reader,
  period: Period,
  every: number | undefined,
  palette: Palette,
  progress: Progress,
): Iterable<string> {
  const { first, last } = period;
  const river = [...archive.strata(last.tick - 1, last.tick)].at(-1)!;

  const layers = riverLayers(palette, river.width, {
    scars: () =>
      linesOf(strataOf(archive, period, every ?? (last.tick - first.tick) / SCARS_IN_A_DRAWING, progress), "scar"),
    lakes: () => linesOf(archive.strata(Math.max(first.tick - 1, last.tick - LAKE_LIFE), last.tick), "lake"),
    river: () => [pointsOf(river)],
  });
  return svg(new World(river.aspect).bounds, palette.ground, layers);
}
