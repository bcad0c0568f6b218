import { printNote } from "#app/control/cli/progress.ts";
import { UserError } from "#config/user-error.ts";
import { ticks, TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import { GroundFiller } from "#core/history/ground-from-lines.ts";
import type { ExportRenderer, FilmEncoding, FilmFormat, ProgrammePart } from "#core/messages/export-renderer.ts";
import type { Levels } from "#core/sound/score/composer.ts";
import type { Settings } from "#config/settings.ts";
import { chooseClips, frameTicks } from "./clips.ts";
import type { Period } from "./period.ts";
import { type PictureJob, pictureSize, withRenderer } from "./pictures.ts";

const MAX_PIXELS = 4096 * 2304;
/** A film fits in a frame of this size, lying either way. */
const DEFAULT_LONG_SIDE = 1920;
const DEFAULT_SHORT_SIDE = 1080;
const FRAME_RATE = 30;
/** With no length asked for, a film is at most this long, and at least this many times the live speed. */
const DEFAULT_SECONDS = 20;
const DEFAULT_MIN_SPEED = 30;

/** Video encoders need even sizes. */
const roundDownToEven = (length: number): number => 2 * Math.floor(length / 2);

function encodingOf(format: FilmFormat, aspect: number, askedWidth?: number, sound?: Levels): FilmEncoding {
  const defaultWidth =
    aspect >= 1
      ? Math.min(DEFAULT_LONG_SIDE, DEFAULT_SHORT_SIDE * aspect)
      : Math.min(DEFAULT_SHORT_SIDE, DEFAULT_LONG_SIDE * aspect);
  const { width, height } = pictureSize(askedWidth ?? Math.round(defaultWidth), aspect, MAX_PIXELS);
  return { format, sound, frameRate: FRAME_RATE, width: roundDownToEven(width), height: roundDownToEven(height) };
}

/** Refuses a film that this computer cannot encode, and leaves out a sound track that it cannot. */
async function checkedEncoding(
  renderer: Pick<ExportRenderer, "canEncode">,
  encoding: FilmEncoding,
): Promise<FilmEncoding> {
  const { format, sound } = encoding;
  const encoders = await renderer.canEncode(encoding);
  if (!encoders.video)
    throw new UserError(
      `This computer cannot encode an .${format} film of that size. Try a .webm, or a smaller --width.`,
    );
  if (sound && !encoders.sound)
    printNote(
      `This computer has no encoder for the sound of an .${format} film, so it will be silent. A .webm has sound.`,
    );
  return { ...encoding, sound: encoders.sound ? sound : undefined };
}

export async function exportProgrammeFilm(
  job: Pick<PictureJob, "clock" | "progress" | "width"> & { aspect: number },
  settings: Settings,
  part: ProgrammePart,
  format: FilmFormat,
): Promise<Uint8Array> {
  const encoding = encodingOf(format, job.aspect, job.width, settings.sound.enabled ? settings.sound : undefined);
  return withRenderer(job, async (renderer) =>
    renderer.filmProgramme(settings, part, await checkedEncoding(renderer, encoding)),
  );
}

/** A time-lapse of a period of the archive. */
export async function exportFilm(
  job: PictureJob,
  period: Period,
  format: FilmFormat,
  { seconds, sound }: { seconds?: number; sound?: Levels },
): Promise<Uint8Array> {
  const { archive, progress } = job;
  const clips = chooseClips(archive, period, seconds ?? DEFAULT_SECONDS);
  const totalTicks = clips.reduce((sum, [from, to]) => sum + to - from, 0);
  const length = seconds ?? Math.min(DEFAULT_SECONDS, totalTicks / ticks(DEFAULT_MIN_SPEED));
  const frameCount = Math.max(1, Math.round(length * FRAME_RATE));
  // A slow film has frames between scars, and those need the next scar too.
  const lookAhead = totalTicks / frameCount < TICKS_PER_SECOND / 2 ? TICKS_PER_SECOND : 0;

  const aspect = job.aspect ?? archive.historyAt(period.last.tick).scarAt(period.last.tick)!.aspect;
  const encoding = encodingOf(format, aspect, job.width, sound);
  return withRenderer(job, async (renderer) => {
    await renderer.startFilm({ ...job.style, ...(await checkedEncoding(renderer, encoding)) });
    let framesDone = 0;
    for (const frames of frameTicks(clips, frameCount)) {
      let sentUntil = frames[0];
      const filler = new GroundFiller();
      await renderer.startClip(archive.historyAt(sentUntil, { filler }));
      for (const tick of frames) {
        await renderer.addFrame([...filler.fill(archive.records(sentUntil, tick + lookAhead))], tick);
        sentUntil = tick + lookAhead;
        progress(++framesDone / frameCount);
      }
    }
    return renderer.finishFilm();
  });
}
