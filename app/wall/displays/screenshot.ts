import { type NativeImage, nativeImage } from "electron";
import type { DesktopWindow } from "./desktop.ts";

const BYTES_PER_PIXEL = 4;

/** One image of all the windows, laid out as on the desktop. Undefined if there are none. */
export async function captureWindows(windows: readonly DesktopWindow[]): Promise<NativeImage | undefined> {
  const shots = await Promise.all(
    windows.map(async (window) => ({ bounds: window.bounds, image: await window.capture() })),
  );
  if (shots.length <= 1) return shots[0]?.image;
  const [left, top] = (["x", "y"] as const).map((axis) => Math.min(...shots.map(({ bounds }) => bounds[axis])));
  const width = Math.max(...shots.map(({ bounds }) => bounds.x + bounds.width)) - left;
  const height = Math.max(...shots.map(({ bounds }) => bounds.y + bounds.height)) - top;
  const combined = Buffer.alloc(BYTES_PER_PIXEL * width * height, Buffer.of(0, 0, 0, 255));
  for (const { bounds, image } of shots) {
    const pixels = image.resize({ width: bounds.width, height: bounds.height }).toBitmap();
    const stride = BYTES_PER_PIXEL * bounds.width;
    for (let row = 0; (row + 1) * stride <= pixels.length; row++)
      pixels.copy(
        combined,
        BYTES_PER_PIXEL * ((bounds.y - top + row) * width + bounds.x - left),
        row * stride,
        (row + 1) * stride,
      );
  }
  return nativeImage.createFromBitmap(combined, { width, height });
}
