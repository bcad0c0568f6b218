import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { builtInProgrammeName } from "#config/programme.ts";
import { exportProgrammeFilm } from "#app/data/export/film-export.ts";
import { requireSettingsWithFans } from "#app/data/settings/load.ts";
import type { Clock } from "#app/system/time/clock.ts";
import { serveVenueFiles } from "#app/wall/pages/serve-pages.ts";
import { quoted, UserError } from "#config/user-error.ts";
import { lengthOfProgramme, programmeDue } from "#core/programme/cues.ts";
import { withSeed } from "#config/settings.ts";
import { parseShape } from "./export.ts";
import { outputFormat, writeOutput } from "./output.ts";
import type { ExportOptions } from "./program.ts";
import { withProgress } from "./progress.ts";

/** In seconds. A film is held in memory until it is finished. */
const MAX_LENGTH = 1800;

/** `export --programme`. It plays a river of its own, so it needs no archive. */
export async function exportProgramme(options: ExportOptions, clock: Clock): Promise<void> {
  const { out, programme: name, from = 0, width, shape } = options;
  const format = outputFormat(out, ["webm", "mp4"]);
  if (!builtInProgrammeName(name!) && !existsSync(name!))
    throw new UserError(`--programme must be a built-in programme, or a file. There is no ${resolve(name!)}.`);
  const settings = withSeed(
    await requireSettingsWithFans({ ...options, set: [...(options.set ?? []), `show.programme=${name}`] }),
  );
  const clockTime = clock.now();
  const programme = programmeDue(settings, clockTime);
  if (!programme) throw new UserError(`${quoted(name)} plays nothing with these settings at this time of day.`);
  const seconds = options.seconds ?? lengthOfProgramme(programme, settings) - from;
  if (seconds <= 0) throw new UserError("--from is past the programme's end.");
  if (seconds > MAX_LENGTH)
    throw new UserError(
      `A film can be ${MAX_LENGTH / 60} minutes long at most. Choose a part with --from and --seconds.`,
    );
  const aspect = shape === undefined ? settings.show.aspect : parseShape(shape);
  serveVenueFiles(() => [settings.river.map.picture?.file ?? "", settings.venue.logo_file.file]);
  await withProgress("Filming", async (progress) => {
    const job = { clock, progress, width, aspect: aspect === "auto" ? 16 / 9 : aspect };
    const own = { ...settings, show: { ...settings.show, aspect: job.aspect } };
    return writeOutput(out, [await exportProgrammeFilm(job, own, { from, seconds, clockTime }, format)]);
  });
  console.error(`Wrote ${out}: ${seconds} s of ${programme.name}, with the seed ${quoted(settings.show.seed)}.`);
}
