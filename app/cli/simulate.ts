import { withSeed } from "../../config/settings.ts";
import { ticks, TICKS_PER_SECOND } from "../../renderer/river/clock.ts";
import type { Point } from "../../renderer/river/geometry.ts";
import { type Batch, Batches, type Resumption } from "../../renderer/show/batches.ts";
import { lookOf } from "../../renderer/show/snapshot.ts";
import { Unattended } from "../../renderer/show/unattended.ts";
import { requireSettings } from "../settings/load.ts";
import type { Options } from "./options.ts";
import { formatOf, writeOutput } from "./output.ts";
import { withProgress } from "./progress.ts";
import { jsonLines, LAKE_LIFE, linesOf, riverLayers, type Sample, svg } from "./samples.ts";

export interface SimulateOptions extends Options {
  minutes: number;
  every: number;
  out: string;
}

export interface Archive {
  from: Resumption | undefined;
  append(batch: Batch): void;
}

function* samplesOf(
  piece: Unattended,
  { minutes, every }: SimulateOptions,
  archive: Archive | undefined,
  progress: (done: number) => void,
): Generator<Sample> {
  const { show } = piece;
  const last = ticks(60 * minutes);
  const batches = archive && new Batches(show);
  // Dated to end now, where the archive leaves room, so that a show can follow on from it.
  const start = Math.max(Date.now() - 60_000 * minutes, archive?.from?.time ?? 0);
  for (let tick = 0; tick <= last; tick++) {
    if (tick > 0) piece.step(start + (1000 * tick) / TICKS_PER_SECOND);
    if (batches && tick > 0 && (batches.due || tick === last)) archive.append(batches.take());
    if (tick % TICKS_PER_SECOND === 0 || tick === last) progress(last > 0 ? tick / last : 1);
    if (tick % ticks(every) !== 0) continue;
    const { width, centerline } = show.river;
    yield { seconds: tick / TICKS_PER_SECOND, width, view: show.world.bounds, cutoffs: show.cutoffs, centerline };
  }
}

function* centerlines(samples: Iterable<Sample>): Generator<Point[]> {
  for (const { centerline } of samples) yield centerline;
}

export async function simulate(options: SimulateOptions, archive?: Archive): Promise<void> {
  const format = formatOf(options.out, ["jsonl", "svg"]);
  const settings = withSeed(requireSettings(options), archive?.from?.checkpoint?.seed);
  const piece = new Unattended(settings, archive?.from?.checkpoint?.aspect, archive?.from);
  const { show } = piece;
  await withProgress("Simulating", (progress) => {
    const samples = samplesOf(piece, options, archive, progress);
    if (format === "jsonl") return writeOutput(options.out, jsonLines(samples));
    const { palette } = lookOf(settings);
    const layers = riverLayers(palette, show.river.width, {
      scars: () => centerlines(samples),
      lakes: () => linesOf(show.recorder.past.between(show.tick - LAKE_LIFE), "lake"),
      river: () => [show.river.centerline],
    });
    return writeOutput(options.out, svg(show.world.bounds, palette.ground, layers));
  });
  console.error(`Wrote ${options.out}: seed ${JSON.stringify(settings.show.seed)}, ${show.cutoffs} cutoffs.`);
}
