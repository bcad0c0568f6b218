import { type BirpcReturn, createBirpc } from "birpc";
import { app } from "electron";
import { UserError } from "#config/user-error.ts";
import type { ExportRenderer, PictureOptions } from "#core/messages/export-renderer.ts";
import { startDeadline } from "#app/system/supervisor/jobs.ts";
import { type CancelTimer, type Clock, MINUTE_MS } from "#app/system/time/clock.ts";
import { PageWindow } from "#app/wall/pages/page-window.ts";
import type { ArchiveReader } from "../archive/reader.ts";

/** For one tile of a print, or one frame of a film, on a busy machine with no GPU. */
const STEP_DEADLINE_MS = 15 * MINUTE_MS;

export interface PictureJob {
  clock: Clock;
  archive: ArchiveReader;
  style: Omit<PictureOptions, "width" | "height">;
  /** Without one, the picture has the shape of the river's world. */
  aspect?: number;
  width?: number;
  progress: (done: number) => void;
}

/** Opens the hidden page that draws, and runs `work` on it. It fails if the page crashes, or stops making progress. */
export async function withRenderer(
  { clock, progress }: Pick<PictureJob, "clock" | "progress">,
  work: (renderer: BirpcReturn<ExportRenderer>) => Promise<Uint8Array>,
): Promise<Uint8Array> {
  await app.whenReady();
  const { promise, resolve, reject } = Promise.withResolvers<Uint8Array>();
  let cancelDeadline: CancelTimer | undefined;
  const restartDeadline = (): void => {
    cancelDeadline?.();
    cancelDeadline = startDeadline(clock, STEP_DEADLINE_MS, () => reject(new Error("it stopped answering")));
  };
  let receiveCall: (call: unknown) => void;
  const renderer = createBirpc<ExportRenderer>(
    { progress },
    { post: (call) => page.send({ type: "rpc", call }), on: (listener) => (receiveCall = listener), timeout: -1 },
  );
  const page = new PageWindow(
    "export.html",
    { show: false, webPreferences: { offscreen: true } },
    {
      onConnected: () => void work(renderer).then(resolve, reject),
      onMessage(message): void {
        restartDeadline();
        if (message.type === "rpc") receiveCall(message.call);
      },
      onCrash: (reason) => reject(new Error(reason)),
    },
  );
  restartDeadline();
  return promise.catch((error: Error) => {
    if (error instanceof UserError) throw error;
    throw new UserError(`The picture could not be drawn (${error.message}). Try again, or use a smaller --width.`);
  });
}

export function pictureSize(width: number, aspect: number, maxPixels: number): { width: number; height: number } {
  const maxWidth = Math.floor(Math.sqrt(maxPixels * aspect));
  if (width > maxWidth) throw new UserError(`--width can be at most ${maxWidth} for a picture of this kind and shape.`);
  return { width, height: Math.max(2, Math.floor(width / aspect + 1e-6)) };
}
