import { type BirpcReturn, createBirpc } from "birpc";
import { app } from "electron";
import { Refusal } from "../../config/change.ts";
import type { Look, Press } from "../../renderer/protocol.ts";
import { ticks } from "../../renderer/river/clock.ts";
import { REPLAY_SPEED } from "../../renderer/show/replay.ts";
import type { Reader } from "../archive/reader.ts";
import { Page } from "../displays/pages.ts";
import { clipsOf } from "./clips.ts";
import type { Period } from "./period.ts";

/** The most that Chromium holds in one canvas. */
const MOST_PIXELS = 16_384 ** 2;
const PRINT_WIDTH = 12_000;
const FILM_SIDE = 1920;
const MOST_FILM_PIXELS = 4096 * 2304;
const FRAME_RATE = 30;

export interface Job {
  archive: Reader;
  look: Look;
  /** Of the legend and the dates. */
  language: string;
  width?: number;
  progress: (done: number) => void;
}

/** The page that draws, in a window that is never shown. */
async function openPress(progress: Job["progress"]): Promise<BirpcReturn<Press, Pick<Job, "progress">>> {
  await app.whenReady();
  return new Promise((resolve) => {
    let receive: (message: unknown) => void;
    const page = new Page(
      "press.html",
      { show: false, webPreferences: { offscreen: true } },
      {
        received(message): void {
          if (message.type === "call") receive(message.call);
        },
        connected: (): void => resolve(press),
        gone: (reason): void => press.$close(new Error(reason)),
      },
    );
    const press = createBirpc<Press, Pick<Job, "progress">>(
      { progress },
      {
        post: (call) => page.send({ type: "call", call }),
        on: (listener) => (receive = listener),
        onRequest: (_, send) => send().catch(refuse),
        timeout: -1,
      },
    );
  });
}

function refuse({ message }: Error): never {
  throw new Refusal(`The picture could not be drawn (${message}). Try again, or with a smaller --width.`);
}

function sized(width: number, aspect: number, mostPixels: number): [width: number, height: number] {
  const widest = Math.floor(Math.sqrt(mostPixels * aspect));
  if (width > widest) throw new Refusal(`--width can be at most ${widest} for a picture of this kind and shape.`);
  return [width, Math.max(2, Math.floor(width / aspect + 1e-6))];
}

export async function printOf(
  { archive, look, language, width, progress }: Job,
  { last }: Period,
): Promise<Uint8Array> {
  const past = archive.pastAt(last.tick);
  const { aspect } = past.scarAt(last.tick)!;
  const size = sized(width ?? Math.min(PRINT_WIDTH, Math.floor(Math.sqrt(MOST_PIXELS * aspect))), aspect, MOST_PIXELS);
  return (await openPress(progress)).print(past, last.tick, look, language, ...size);
}

export async function filmOf(
  { archive, look, language, width, progress }: Job,
  period: Period,
  seconds: number,
): Promise<Uint8Array> {
  const clips = clipsOf(archive, period, seconds);
  const filmed = clips.reduce((sum, [from, to]) => sum + to - from, 0);
  // No slower than a replay, or there would be too few scars for smooth motion.
  const step = Math.max(filmed / seconds, ticks(REPLAY_SPEED)) / FRAME_RATE;
  const { aspect } = archive.pastAt(period.last.tick).scarAt(period.last.tick)!;
  const [across, down] = sized(width ?? Math.round(FILM_SIDE * Math.min(1, aspect)), aspect, MOST_FILM_PIXELS);
  const press = await openPress(progress);
  await press.startFilm(look, language, across & ~1, down & ~1, FRAME_RATE);
  let done = 0;
  for (const [from, to] of clips) {
    await press.cutTo(archive.pastAt(from));
    for (let frame = 0, shown = from; frame === 0 || shown < to; frame++) {
      const moment = Math.min(Math.round(from + frame * step), to);
      await press.addFrame([...archive.strata(shown, moment)], moment);
      progress((done += moment - shown) / (filmed || 1));
      shown = moment;
    }
  }
  return press.finishFilm();
}
