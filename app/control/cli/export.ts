import { existsSync } from "node:fs";
import { z } from "zod";
import { archivePath } from "#app/data/archive/files.ts";
import { ArchiveReader } from "#app/data/archive/reader.ts";
import { archivedGrid, NEEDS_GROUND } from "#app/data/export/ascii-grid.ts";
import { exportFilm } from "#app/data/export/film-export.ts";
import { geoJson, NEEDS_REAL_RIVER } from "#app/data/export/geojson.ts";
import { jsonLines } from "#app/data/export/json-lines.ts";
import { findPeriod, floodplainPeriod, type Period } from "#app/data/export/period.ts";
import { exportPrint } from "#app/data/export/print-export.ts";
import { drawingInterval, drawPeriod, samplePeriod } from "#app/data/export/vectors.ts";
import { configPath } from "#app/data/settings/last-good.ts";
import { type LoadedSettings, loadSettings, readStoredSettings } from "#app/data/settings/load.ts";
import type { Clock } from "#app/system/time/clock.ts";
import { formatTime } from "#app/system/time/dates.ts";
import { serveVenueFiles } from "#app/wall/pages/serve-pages.ts";
import { withValidSettings } from "#config/edit-settings.ts";
import { aspect as aspectSchema, MAX_ASPECT } from "#config/schemas.ts";
import type { Settings } from "#config/settings.ts";
import { SETUPS } from "#config/setups.ts";
import { parseInput, quoted, UserError } from "#config/user-error.ts";
import { ticks } from "#core/basics/ticks.ts";
import type { LookSettings } from "#core/history/records.ts";
import { riverWidthMetres } from "#core/models/units.ts";
import { lookFromSettings } from "#core/picture/look.ts";
import { mapKeyFromSettings } from "#core/picture/map-key.ts";
import { type Pose, poseSchema } from "#core/geometry/camera.ts";
import { toNumber } from "#core/commands/osc-arguments.ts";
import { explainErrorsFor } from "./archive.ts";
import { dataFolder } from "./options.ts";
import { outputFormat, writeOutput } from "./output.ts";
import type { ExportOptions } from "./program.ts";
import { exitWithConsole, isRunByConsole, printNote, withProgress } from "./progress.ts";

export function parseShape(typed: string): number | "auto" {
  const { data, error } = aspectSchema.safeParse(typed);
  if (error)
    throw new UserError(
      `--shape must be a ratio such as 9:16, from 1:${MAX_ASPECT} to ${MAX_ASPECT}:1, not ${quoted(typed)}.`,
    );
  return data;
}

function parseCamera(typed: string): Pose {
  const numbers = typed
    .trim()
    .split(/\s*[;,]\s*|\s+/)
    .map(toNumber);
  if (numbers.length !== 5)
    throw new UserError(`--camera needs five numbers, such as 0.5,0.5,30,70,90, not ${quoted(typed)}.`);
  const [x, y, widths, tilt, heading] = numbers;
  return parseInput(z.object({ "--camera": poseSchema }), { "--camera": { x, y, widths, tilt, heading } })["--camera"];
}

/** A print on paper has its years, scale and legend, unless the settings turn them off. */
function withFullMapKey(settings: Settings): Settings {
  const automatic = (["years", "scale_bar", "legend"] as const).filter((key) => settings.look[key] === "auto");
  return withValidSettings(
    settings,
    automatic.map((key) => [`look.${key}`, "on"]),
  );
}

/** An export from the console carries on despite errors in the settings, as the running show does. */
function loadForExport(options: ExportOptions): LoadedSettings {
  const loaded = loadSettings(options);
  if (loaded.errors.length > 0 && !isRunByConsole()) throw new UserError(loaded.errors.join("\n"));
  return loaded;
}

/** The look that the wall had, apart from whatever the user has asked for now. */
function withPastLook(options: ExportOptions, loaded: LoadedSettings, past: LookSettings = {}): Settings {
  const { settings, inFile, isOnCommandLine } = loaded;
  const { setup } = settings.show;
  const isOtherFile =
    options.config !== undefined && configPath(options) !== readStoredSettings(options).lastGood?.config;
  const isOtherSetup = isOnCommandLine("show.setup") && setup !== past["show.setup"];
  // The console passes on the show's own settings, which are no request. Only its --preset is.
  const isAskedFor = (name: string): boolean =>
    !isRunByConsole() &&
    (isOnCommandLine(name) || (isOtherFile && name in inFile) || (isOtherSetup && name in SETUPS[setup]));
  const kept = Object.entries(past).filter(([name]) => !isAskedFor(name));
  return withValidSettings(settings, [...kept, ...(options.preset ? [["show.preset", options.preset] as const] : [])]);
}

/** The pictures under the real rivers of a period. One that has since gone is left out, and that is said. */
function mapPictures(archive: ArchiveReader, { first, last }: Period): string[] {
  const files = archive.realRiversBetween(first.tick, last.tick).flatMap(({ picture }) => picture?.file ?? []);
  for (const file of new Set(files))
    if (!existsSync(file)) printNote(`${file} was under the river then, but is missing now. It is left out.`);
  return files;
}

/** The `export` command. */
export async function exportArchive(options: ExportOptions, clock: Clock): Promise<void> {
  const { out, at, since, width, seconds, shape } = options;
  if (options.from !== undefined) throw new UserError("--from goes with --programme. For the archive, use --since.");
  const format = outputFormat(out, ["png", "pdf", "svg", "webm", "mp4", "jsonl", "geojson", "asc"]);
  const isPrint = format === "png" || format === "pdf";
  const isFilm = format === "webm" || format === "mp4";
  const pose = [undefined, "whole"].includes(options.camera) ? undefined : parseCamera(options.camera!);
  if (pose && !isPrint && !isFilm)
    throw new UserError(`--camera is for prints and films. A .${format} file is always a plan.`);
  const loaded = loadForExport(options);
  if (isRunByConsole()) exitWithConsole(clock);
  const file = archivePath(dataFolder(options));
  const archive = await explainErrorsFor(file, () => ArchiveReader.open(file));
  const asked = findPeriod(archive, options, loaded.settings.hours.time_zone);
  // A picture of one moment needs the records of the minutes before it.
  const ofOneMoment =
    isPrint || format === "asc" || (format === "svg" && since === undefined) || (isFilm && at !== undefined);
  const period = ofOneMoment ? floodplainPeriod(archive, asked) : asked;
  // The archive is a few seconds behind a running show, whose look may have just changed.
  const isLive = isRunByConsole() && at === undefined && options.until === undefined;
  const settings = withPastLook(options, loaded, isLive ? {} : archive.lookAt(period.last.tick));
  const look = lookFromSettings(settings);
  const aspect = shape === undefined ? settings.show.aspect : parseShape(shape);
  const pictures = isPrint || isFilm ? mapPictures(archive, period) : [];
  serveVenueFiles(() => [...pictures, settings.venue.logo_file.file]);
  if (format === "geojson" && !archive.realRiverAt(period.last.tick))
    throw new UserError(`${NEEDS_REAL_RIVER} The river at that time was an invented one.`);
  if (format === "asc" && archive.lookAt(period.last.tick)?.["show.preset"] === "classic")
    throw new UserError(NEEDS_GROUND);
  const every = options.every && ticks(options.every);

  await withProgress("Exporting", (progress) => {
    const job = {
      clock,
      archive,
      style: {
        look,
        pose,
        mapKey: mapKeyFromSettings(settings),
        timeZone: settings.hours.time_zone,
        showsDate: options.date,
      },
      sheetMapKey: mapKeyFromSettings(withFullMapKey(settings)),
      aspect: aspect === "auto" ? undefined : aspect,
      width,
      progress,
    };
    const sound = settings.sound.enabled ? settings.sound : undefined;
    async function* chunks(): AsyncGenerator<string | Uint8Array> {
      if (isPrint) yield await exportPrint(job, period, format, options);
      if (isFilm) yield await exportFilm(job, period, format, { seconds, sound });
      if (format === "svg")
        yield* drawPeriod(archive, period, every, look.palette, progress, { ...options, ...settings.venue });
      if (format === "geojson")
        yield* geoJson(samplePeriod(archive, period, every ?? drawingInterval(period), progress));
      if (format === "asc") yield* archivedGrid(archive, period.last.tick, riverWidthMetres(settings.river));
      if (format === "jsonl") yield* jsonLines(samplePeriod(archive, period, every ?? 0, progress));
    }
    return writeOutput(out, chunks());
  });
  const [from, until] = [period.first.time, period.last.time].map((time) => formatTime(time, settings.hours.time_zone));
  console.error(
    `Wrote ${out}: ${isPrint || format === "asc" || from === until ? `the river at ${until}` : `${from} to ${until}`}.`,
  );
}
