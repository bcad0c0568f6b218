import type { Rectangle } from "#core/geometry/geometry.ts";
import { RecentHistory } from "#core/history/recent-history.ts";
import type { HistoryState } from "#core/history/records.ts";
import type { PrintOptions, Sheet } from "#core/messages/export-renderer.ts";
import { snapshotFromHistory } from "#core/show/take-snapshot.ts";
import { loadImage } from "../dom.ts";
import { requireContext, throwIfContextLost } from "../gl/context.ts";
import { BaseMapLoader } from "../land/base-map.ts";
import { fontFamily, loadAllFonts } from "../overlays/fonts.ts";
import type { Context2D } from "../overlays/panel-builder.ts";
import { isolated } from "#core/picture/text-format.ts";
import { SceneRenderer } from "../scene-renderer.ts";
import { type Annotated, drawMapKey, formatDate } from "./annotate.ts";
import { Framing } from "./framing.ts";

/** In pixels. Every WebGL2 driver can draw a tile this large. */
const TILE = 2048;
const JPEG_QUALITY = 0.96;
const PAPER = "#ffffff";
const INK = "#1d1b17";

/** Draws the river a tile at a time, so that a picture can be of any size. Returns the WebGL context that it used. */
async function drawInTiles(
  context: Context2D,
  { snapshot, history, framing }: Annotated,
  progress: (done: number) => void,
): Promise<WebGL2RenderingContext> {
  const { size, bounds: pictureBounds } = framing;
  const pixel = 1 / framing.pixelsPerUnit;
  const [columns, rows] = size.map((length) => Math.ceil(length / TILE));
  // All even, because shaders take derivatives over pairs of pixels.
  const [tileWidth, tileHeight] = [size[0] / columns, size[1] / rows].map((length) => 2 * Math.ceil(length / 2));
  const tile = new OffscreenCanvas(tileWidth, tileHeight);
  const gl = requireContext(tile);
  const renderer = new SceneRenderer(gl);
  const baseMap = new BaseMapLoader();
  await baseMap.load(history.realRiver);

  for (let i = 0; i < columns * rows; i++) {
    const x = (i % columns) * tileWidth;
    const y = Math.floor(i / columns) * tileHeight;
    const left = pictureBounds[0] + x * pixel;
    const top = pictureBounds[1] + y * pixel;
    const bounds: Rectangle = [left, top, left + tile.width * pixel, top + tile.height * pixel];
    renderer.drawStill({
      snapshot,
      history,
      bounds,
      pictureBounds,
      frame: framing.camera.frame,
      baseMap: baseMap.image,
    });
    framing.drawTurned(context, () => context.drawImage(tile, x, y));
    // Reading a pixel waits until the tile is drawn, which keeps the progress accurate.
    context.getImageData(0, 0, 1, 1);
    progress((i + 1) / (columns * rows));
    await new Promise((resolve) => setTimeout(resolve));
    throwIfContextLost(gl);
  }
  return gl;
}

/** The title and the date stand in the band under the picture. */
function drawTitle(context: Context2D, { margin, titleHeight, title }: Sheet, date: string, font: string): void {
  const { width, height } = context.canvas;
  const baseline = height - margin - 0.2 * titleHeight;
  Object.assign(context, { fillStyle: INK, font: `${0.26 * titleHeight}px ${fontFamily(font)}`, textAlign: "right" });
  context.fillText(date, width - margin, baseline);
  const room = width - 2 * margin - context.measureText(date).width - 0.5 * titleHeight;
  const setSize = (size: number): unknown =>
    Object.assign(context, { font: `${size}px ${fontFamily(font)}`, textAlign: "left" });
  setSize(0.6 * titleHeight);
  setSize(0.6 * titleHeight * Math.min(1, room / context.measureText(title).width));
  context.fillText(isolated(title), margin, baseline);
}

/** Draws one tick as a PNG or a JPEG. */
export async function renderPrint(
  state: HistoryState,
  tick: number,
  { look, mapKey, pose, timeZone, showsDate, width, height, sheet, type }: PrintOptions,
  progress: (done: number) => void,
): Promise<Uint8Array> {
  const history = new RecentHistory(state);
  const snapshot = snapshotFromHistory(history, tick, { look, mapKey }, pose);
  const { margin = 0, titleHeight = 0 } = sheet ?? {};
  const framing = new Framing(snapshot, width - 2 * margin, height - 2 * margin - titleHeight, pose !== undefined);
  const [logo] = await Promise.all([loadImage(mapKey.logo), loadAllFonts()]);
  const picture = { snapshot, history, framing, logo };
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { alpha: false, willReadFrequently: true })!;
  context.fillStyle = PAPER;
  context.fillRect(0, 0, width, height);

  context.save();
  context.translate(margin, margin);
  context.rect(0, 0, framing.width, framing.height);
  context.clip();
  const gl = await drawInTiles(context, picture, progress);
  drawMapKey(context, picture);
  context.restore();
  const date = showsDate ? formatDate(history.scarAt(tick)!.time, mapKey.language, timeZone) : "";
  if (sheet && titleHeight > 0) drawTitle(context, sheet, date, mapKey.font);
  const file = await canvas.convertToBlob({ type, quality: JPEG_QUALITY });
  // A lost context can be reported late, so check once more.
  throwIfContextLost(gl);
  return new Uint8Array(await file.arrayBuffer());
}
