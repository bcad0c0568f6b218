import { ticks } from "../../renderer/river/clock.ts";
import { lookOf } from "../../renderer/show/snapshot.ts";
import { archiveIn } from "../archive/files.ts";
import { Reader } from "../archive/reader.ts";
import { drawingOf, samplesOf } from "../export/geometry.ts";
import { lastWindow, periodOf } from "../export/period.ts";
import { filmOf, printOf } from "../export/pictures.ts";
import { spelt } from "../export/times.ts";
import { requireSettings } from "../settings/load.ts";
import { concerning } from "./archive.ts";
import { dataFolder } from "./options.ts";
import { formatOf, writeOutput } from "./output.ts";
import type { ExportOptions } from "./program.ts";
import { withProgress } from "./progress.ts";
import { jsonLines } from "./samples.ts";

export async function exportArchive(options: ExportOptions): Promise<void> {
  const { out, at, since, width, seconds } = options;
  const format = formatOf(out, ["png", "svg", "webm", "jsonl"]);
  const settings = requireSettings(options);
  const look = lookOf(settings);
  const file = archiveIn(dataFolder(options));
  const archive = await concerning(file, () => Reader.open(file));
  const asked = periodOf(archive, options);
  // A picture of one moment needs the minutes before it.
  const ofOneMoment = { png: true, svg: since === undefined, webm: at !== undefined, jsonl: false }[format];
  const period = ofOneMoment ? lastWindow(archive, asked) : asked;
  const every = options.every && ticks(options.every);

  await withProgress("Exporting", (progress) => {
    const job = { archive, look, language: settings.story.language, width, progress };
    async function* chunks(): AsyncGenerator<string | Uint8Array> {
      if (format === "png") yield await printOf(job, period);
      if (format === "webm") yield await filmOf(job, period, seconds);
      if (format === "svg") yield* drawingOf(archive, period, every, look.palette, progress);
      if (format === "jsonl") yield* jsonLines(samplesOf(archive, period, every ?? 0, progress));
    }
    return writeOutput(out, chunks());
  });
  const [from, until] = [period.first.time, period.last.time].map(spelt);
  console.error(
    `Wrote ${out}: ${format === "png" || from === until ? `the river at ${until}` : `${from} to ${until}`}.`,
  );
}
