import type { Look } from "../protocol.ts";
import type { Rectangle } from "../river/geometry.ts";
import { datedCourses } from "../show/courses.ts";
import { Past, type PastState } from "../show/past.ts";
import { snapshotOfPast } from "../show/snapshot.ts";
import { framing } from "../show/world.ts";
import { checkContext, openContext } from "./gl.ts";
import { letterPicture, loadLegendFont } from "./legend.ts";
import { Painter } from "./painter.ts";

/** Well inside what any WebGL draws at once. */
const TILE = 2048;
/** Shading looks at the land around a pixel, so tiles overlap by this much, in widths. */
const OVERLAP = 0.2;

/** A PNG of one moment, at any size. */
export async function print(
  state: PastState,
  moment: number,
  look: Look,
  language: string,
  width: number,
  height: number,
  progress: (done: number) => void,
): Promise<Uint8Array> {
  const past = new Past(state);
  const snapshot = snapshotOfPast(past, moment, look);
  const [left, top, right] = framing(snapshot.world, width / height);
  const pixel = (right - left) / width;
  const [columns, rows] = [width, height].map((length) => Math.ceil(length / TILE));
  // Even, since slopes are measured over pairs of pixels.
  const [across, down, margin] = [width / columns, height / rows, OVERLAP / pixel + 1].map(
    (length) => 2 * Math.ceil(length / 2),
  );
  const tile = new OffscreenCanvas(across + 2 * margin, down + 2 * margin);
  const gl = openContext(tile)!;
  const painter = new Painter(gl);
  const sheet = new OffscreenCanvas(width, height);
  const pen = sheet.getContext("2d", { alpha: false, willReadFrequently: true })!;

  for (let i = 0; i < columns * rows; i++) {
    const [x, y] = [(i % columns) * across, Math.floor(i / columns) * down];
    const [tileLeft, tileTop] = [left + (x - margin) * pixel, top + (y - margin) * pixel];
    const frame: Rectangle = [tileLeft, tileTop, tileLeft + tile.width * pixel, tileTop + tile.height * pixel];
    painter.print({ snapshot, past, frame });
    pen.drawImage(tile, margin, margin, across, down, x, y, across, down);
    // Reading a pixel waits for the tile, so that tiles do not pile up and progress is true.
    pen.getImageData(x, y, 1, 1);
    progress((i + 1) / (columns * rows));
    await new Promise((resolve) => setTimeout(resolve));
    checkContext(gl);
  }
  await loadLegendFont();
  letterPicture(pen, datedCourses(past, moment, look), look, language);
  const png = await sheet.convertToBlob();
  // News of a loss can come late.
  checkContext(gl);
  return new Uint8Array(await png.arrayBuffer());
}
