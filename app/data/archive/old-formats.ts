// Converts what earlier releases stored, as it is read. No other code knows these shapes.
import { z } from "zod";
import { Random } from "#core/basics/random.ts";
import { ticks, TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import { GroundFiller } from "#core/history/ground-from-lines.ts";
import type { ChannelRecord } from "#core/history/lines.ts";
import type { HistoryRecord } from "#core/history/records.ts";
import type { StructureShapes } from "#core/history/structure-shapes.ts";
import { FULL_POPULATION } from "#core/landscape/towns.ts";
import type { SavedScene } from "#core/lesson/scene.ts";
import { MEAN_BANK_SHARE } from "#core/models/units.ts";
import { upgradeState } from "#core/river/state.ts";
import { type Checkpoint, checkpointSchema } from "#core/show/checkpoint.ts";
import { unpackNumbers } from "../codec.ts";

const number = z.number();

const oldLine = z.object({ points: z.unknown(), age: number });
/** A town grew for 30 s, and a levee that was 180 s old had failed. Its ditches were gone within seconds. */
const oldStructures = z
  .looseObject({ towns: z.array(z.looseObject({ age: number })), levees: z.array(oldLine.extend({ id: number })) })
  .transform(({ towns, levees, ...rest }) => ({
    ...rest,
    towns: towns.map((town) => ({ ...town, people: Math.round(FULL_POPULATION * Math.min(1, town.age / ticks(30))) })),
    earthworks: levees
      .filter(({ age }) => age < ticks(180))
      .map((levee) => ({ ...levee, kind: "levee", isBroken: false })),
  }));

/** Some of its fields were added between releases. */
const version1 = z
  .object({
    version: z.literal(1).optional(),
    seed: z.string(),
    riverSeed: z.string(),
    law: z.enum(["upstream", "local"]),
    aspect: number,
    width: number,
    age: number,
    cutoffs: number,
    riverCutoffs: number,
    bankMove: number.optional(),
    haste: number,
    origin: z.string(),
    realRiverAge: number.optional(),
    story: z.unknown(),
    river: z.looseObject({ erosion: number }),
    structures: oldStructures.optional(),
  })
  .transform((old) => ({
    version: 2,
    show: { seed: old.seed, cutoffs: old.cutoffs },
    story: old.story,
    landscape: {
      run: {
        seed: old.riverSeed,
        model: old.law === "local" ? "classic" : "floodplain",
        aspect: old.aspect,
        width: old.width,
        age: old.age,
        cutoffs: old.riverCutoffs,
        bankMove: old.bankMove ?? MEAN_BANK_SHARE * old.river.erosion,
        boost: old.haste,
        realRiverId: old.origin,
        realRiverAge: old.realRiverAge,
        river: upgradeState(old.river),
      },
      structures: old.structures ?? { random: new Random(old.seed, "structures").save() },
    },
  }));

/** Reads a checkpoint of any version up to today's. Returns undefined for anything else. */
export function parseCheckpoint(stored: unknown): Checkpoint | undefined {
  try {
    return checkpointSchema.parse(version1.safeParse(stored).data ?? stored);
  } catch {
    return undefined;
  }
}

/** Lines in format 1 have no river years, so theirs are counted from the start of the archive at the usual pace. */
export const YEARS_PER_FORMAT_1_TICK = 7.4 / TICKS_PER_SECOND;

/**
 * In format 2, what was built was stored with a scar, and an invented river began wherever the years went down. The
 * function that this returns takes each line in turn, and gives today's records for it.
 */
export function lineUpgrader(
  mayHaveBegun: (tick: number) => boolean,
  yearsBefore = -Infinity,
): (line: ChannelRecord, shapes?: StructureShapes) => Generator<HistoryRecord> {
  let years = yearsBefore;
  return function* (line, shapes) {
    const { kind, tick } = line;
    if (kind === "scar" && line.years < years && mayHaveBegun(tick)) yield { kind: "river", tick };
    if (kind === "scar") years = line.years;
    yield line;
    const towns = shapes?.towns.map((town) => ({ ...town, waterMetres: 0 }));
    if (shapes && towns) yield { kind: "structures", tick, shapes: { ...shapes, towns } };
  };
}

/** A scene of version 1, whose points were packed in base 64. */
export function upgradeScene(stored: unknown): SavedScene {
  type Line = Omit<ChannelRecord, "points"> & { points: string; structures?: StructureShapes; start?: object };
  const { tick, checkpoint, records, realRiver } = stored as Omit<SavedScene, "records"> & {
    checkpoint: unknown;
    records: Line[];
  };
  const upgrade = lineUpgrader(() => !realRiver);
  const upgraded = records.flatMap(({ points, structures, start: _start, ...line }) => [
    ...upgrade({ ...line, points: unpackNumbers(Buffer.from(points, "base64"), Int16Array) }, structures),
  ]);
  const filler = new GroundFiller();
  const withGround = [...filler.fill(upgraded), ...filler.catchUp()];
  return { tick, landscape: parseCheckpoint(checkpoint)!.landscape, records: withGround, realRiver };
}
