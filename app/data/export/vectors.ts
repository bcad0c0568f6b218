import type { LookName, Palette } from "#config/look-colours.ts";
import { TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { World } from "#core/geometry/world.ts";
import { type ChannelRecord, pointsOfRecord } from "#core/history/lines.ts";
import { isLine } from "#core/history/records.ts";
import { LAKE_LIFE } from "#core/river/lake-life.ts";
import type { ArchiveReader } from "../archive/reader.ts";
import { type Sample, sampledTown } from "./json-lines.ts";
import type { Period } from "./period.ts";
import { linesOfKind, riverLayers, type SvgSheet, writeSvg } from "./svg.ts";

/** Few enough for an editor to open, and for a pen plotter to draw in an afternoon. */
const SCARS_PER_DRAWING = 150;

export function drawingInterval({ first, last }: Period): number {
  return (last.tick - first.tick) / SCARS_PER_DRAWING;
}

type Progress = (done: number) => void;

/** Every lake of a period, and its scars at least `every` ticks apart. The last scar is always among them. */
function* spacedRecords(
  archive: ArchiveReader,
  { first, last }: Period,
  every: number,
  progress: Progress,
): Generator<ChannelRecord> {
  let next = first.tick;
  for (const record of archive.records(first.tick - 1, last.tick)) {
    if (!isLine(record)) continue;
    if (record.kind === "scar") {
      if (record.tick < next && record.tick < last.tick) continue;
      next = record.tick + every;
      progress((record.tick - first.tick + 1) / (last.tick - first.tick + 1));
    }
    yield record;
  }
}

/** The samples that `simulate` writes, plus each one's date and the lakes and cutoffs since the sample before. */
export function* samplePeriod(
  archive: ArchiveReader,
  period: Period,
  every: number,
  progress: Progress,
): Generator<Sample> {
  let previous = period.first.tick - 1;
  const lakes: Point[][] = [];
  for (const record of spacedRecords(archive, period, every, progress)) {
    if (record.kind === "lake") {
      lakes.push(pointsOfRecord(record));
      continue;
    }
    const { tick, time, width, aspect } = record;
    const wholeSecond = tick - (tick % TICKS_PER_SECOND);
    const towns =
      [...archive.records(wholeSecond - 1, wholeSecond)].find((one) => one.kind === "structures")?.shapes.towns ?? [];
    const iso = (date: number): string => new Date(date).toISOString();
    const sample = {
      seconds: (tick - period.first.tick) / TICKS_PER_SECOND,
      width,
      view: new World(aspect).bounds,
      look: archive.lookAt(tick)?.["show.preset"] as LookName | undefined,
      cutoffs: archive.cutoffsUntil(tick),
      centerline: pointsOfRecord(record),
      years: record.years,
      towns: towns.map(sampledTown),
      realRiver: archive.realRiverAt(tick),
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

export function drawPeriod(
  archive: ArchiveReader,
  asked: Period,
  every: number | undefined,
  palette: Palette,
  progress: Progress,
  sheet?: SvgSheet,
): AsyncIterable<string> {
  const { last } = asked;
  // A real river starts on clean land.
  const first = { ...asked.first, tick: Math.max(asked.first.tick, archive.clearedAt(last.tick) ?? 0) };
  const period = { first, last };
  const river = [...archive.lines("scar", last.tick - 1, last.tick)].at(-1)!;

  const layers = riverLayers(palette, river.width, {
    scars: () => linesOfKind(spacedRecords(archive, period, every ?? drawingInterval(period), progress), "scar"),
    lakes: () =>
      linesOfKind(
        archive.lines(
          "lake",
          Math.max(first.tick - 1, last.tick - LAKE_LIFE.dryAt, archive.clearedAt(last.tick) ?? -1),
          last.tick,
        ),
        "lake",
      ),
    river: () => [pointsOfRecord(river)],
  });
  return writeSvg(new World(river.aspect).bounds, palette, layers, archive.realRiverAt(last.tick), sheet);
}
