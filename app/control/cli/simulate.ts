import { asciiGrid, NEEDS_GROUND } from "#app/data/export/ascii-grid.ts";
import { geoJson, NEEDS_REAL_RIVER } from "#app/data/export/geojson.ts";
import { jsonLines, type Sample, sampledEvent, type SampledEvent, sampledTown } from "#app/data/export/json-lines.ts";
import { linesOfKind, riverLayers, writeSvg } from "#app/data/export/svg.ts";
import { requireSettingsWithFans } from "#app/data/settings/load.ts";
import { type Clock, MINUTE_MS } from "#app/system/time/clock.ts";
import { writeWav } from "#app/wall/sound/write-wav.ts";
import { type Settings, withSeed } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import { ticks, TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import type { Report } from "#core/events/report.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { townShape } from "#core/landscape/shapes.ts";
import { FULL_POPULATION } from "#core/landscape/towns.ts";
import { lookFromSettings } from "#core/picture/look.ts";
import { LAKE_LIFE } from "#core/river/lake-life.ts";
import { type Batch, BatchCutter } from "#core/show/batches.ts";
import type { ResumeState } from "#core/show/checkpoint.ts";
import { readGauges } from "#core/show/gauges.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import type { Show } from "#core/show/show.ts";
import type { CommonOptions } from "./options.ts";
import { outputFormat, writeOutput } from "./output.ts";
import { withProgress } from "./progress.ts";
import { readScript, scriptPlayer } from "./script.ts";

export interface SimulateOptions extends CommonOptions {
  minutes: number;
  every: number;
  out: string;
  script?: string;
}

/** An archive to continue from, and to add to. */
interface SimulatedArchive {
  /** Loaded already, since opening the archive needs them too. */
  settings: Settings;
  from: ResumeState | undefined;
  append(batch: Batch): Promise<void>;
}

async function* runAndSample(
  simulation: InProcessShow,
  { minutes, every }: SimulateOptions,
  play: (tick: number) => void,
  startTime: number,
  archive: SimulatedArchive | undefined,
  progress: (done: number) => void,
  onReport?: (report: Report) => Promise<void>,
): AsyncGenerator<Sample> {
  const { show } = simulation;
  const lastTick = ticks(60 * minutes);
  const batches = archive && new BatchCutter(show);
  const events: SampledEvent[] = [];
  // The history keeps only ten minutes, which can be less than the time between samples.
  const lakes: Point[][] = [];
  for (let tick = 0; tick <= lastTick; tick++) {
    const seconds = tick / TICKS_PER_SECOND;
    if (tick > 0) {
      play(tick - 1);
      const tickBefore = show.tick;
      const report = simulation.step(startTime + (1000 * tick) / TICKS_PER_SECOND);
      events.push(...report.events.flatMap((event) => sampledEvent(event, seconds) ?? []));
      lakes.push(...linesOfKind(show.history.between(tickBefore), "lake"));
      if (onReport) await onReport(report);
    }
    if (batches && tick > 0 && (batches.step() || tick === lastTick))
      await archive.append(simulation.router.withIdleState(batches.take()));
    if (tick % TICKS_PER_SECOND === 0 || tick === lastTick) progress(lastTick > 0 ? tick / lastTick : 1);
    if (tick % ticks(every) !== 0) continue;
    const { width, centerline } = show.river;
    yield {
      seconds,
      width,
      view: show.landscape.world.bounds,
      look: show.settings.show.preset,
      camera: show.camera.pose,
      cutoffs: show.cutoffs,
      centerline,
      years: show.landscape.years,
      events: events.splice(0),
      lakes: lakes.splice(0),
      towns: show.landscape.structures.towns.all.map((town) =>
        sampledTown({ ...townShape(town, show.landscape), at: town.at, growth: town.people / FULL_POPULATION }),
      ),
      gauges: readGauges(show).map(({ id, groundMetres, waterMetres }) => ({
        id,
        ground_m: groundMetres,
        water_m: waterMetres,
      })),
      realRiver: show.history.realRiver ?? show.landscape.run.realRun?.describe(startTime),
    };
  }
}

/** A `.jsonl` line of a simulation tells of each cutoff as an event instead. */
async function* withoutLakes(samples: AsyncIterable<Sample>): AsyncGenerator<Sample> {
  for await (const sample of samples) yield { ...sample, lakes: undefined };
}

async function* centerlines(samples: AsyncIterable<Sample>): AsyncGenerator<Point[]> {
  for await (const { centerline } of samples) yield centerline;
}

async function* lastGround(samples: AsyncIterable<Sample>, { landscape }: Show): AsyncGenerator<string> {
  // Taking the samples is what runs the show.
  for await (const _ of samples);
  if (!landscape.ground) throw new UserError(NEEDS_GROUND);
  yield* asciiGrid(landscape.ground, landscape.river.channel, landscape.scale);
}

/** The `simulate` command: runs the show with no display, as fast as it can. */
export async function simulate(options: SimulateOptions, clock: Clock, archive?: SimulatedArchive): Promise<void> {
  const format = outputFormat(options.out, ["jsonl", "svg", "geojson", "wav", "asc"]);
  const from = archive?.from;
  const settings = withSeed(archive?.settings ?? (await requireSettingsWithFans(options)), from?.checkpoint?.show.seed);
  const simulation = new InProcessShow(settings, from?.checkpoint?.landscape.run.aspect, from);
  const { show } = simulation;
  if (from) show.catchUp(Infinity, []);
  if (format === "geojson" && !show.landscape.isRealRiver)
    throw new UserError(`${NEEDS_REAL_RIVER} Set river.centerline, and use a look other than classic.`);
  if (format === "asc" && !show.landscape.ground) throw new UserError(NEEDS_GROUND);
  const ownAddresses = settings.osc.map.map((mapping) => mapping.from);
  const play = scriptPlayer(options.script === undefined ? [] : readScript(options.script, ownAddresses), simulation);
  // The records are dated to end now, unless that would overlap the archive, so that a live show can follow on.
  const startTime = Math.max(clock.now() - options.minutes * MINUTE_MS, from?.time ?? 0);
  await withProgress("Simulating", (progress) => {
    if (format === "wav")
      return writeWav(options.out, show, 60 * options.minutes, (onReport) =>
        runAndSample(simulation, options, play, startTime, archive, progress, onReport),
      );
    const samples = runAndSample(simulation, options, play, startTime, archive, progress);
    if (format === "jsonl") return writeOutput(options.out, jsonLines(withoutLakes(samples)));
    if (format === "geojson") return writeOutput(options.out, geoJson(samples));
    if (format === "asc") return writeOutput(options.out, lastGround(samples, show));
    const { palette } = lookFromSettings(settings);
    const layers = riverLayers(palette, show.river.width, {
      scars: () => centerlines(samples),
      lakes: () => linesOfKind(show.history.between(show.tick - LAKE_LIFE.dryAt), "lake"),
      river: () => [show.river.centerline],
    });
    return writeOutput(
      options.out,
      writeSvg(
        show.landscape.world.bounds,
        palette,
        layers,
        show.landscape.run.realRun?.describe(startTime),
        settings.venue,
      ),
    );
  });
  console.error(`Wrote ${options.out}: seed ${JSON.stringify(settings.show.seed)}, ${show.cutoffs} cutoffs.`);
}
