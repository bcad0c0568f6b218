import { readFile } from "node:fs/promises";
import { type NativeImage, nativeImage } from "electron";
import { type Context, Hono } from "hono";
import { describeError } from "#app/system/health/describe-error.ts";
import type { DesktopWindow } from "#app/wall/displays/desktop.ts";
import type { WindowManager } from "#app/wall/displays/window-manager.ts";
import type { Status } from "#core/messages/console-api.ts";
import { csvDownload } from "./downloads.ts";

const PREVIEW_WIDTH = 800;
const LOG_LINES = 200;
const BYTES_PER_PIXEL = 4;

/** One image of all the windows, laid out as on the desktop. Undefined if there are none. */
async function captureWindows(windows: readonly DesktopWindow[]): Promise<NativeImage | undefined> {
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

/** The routes that report on the running show, and change nothing. */
export function statusRoutes(status: () => Status, windows: WindowManager, logFile: string): Hono {
  const screenshot = async (context: Context, type: "png" | "jpeg"): Promise<Response> => {
    const image = await captureWindows(windows.windows.flatMap(({ window }) => window ?? [])).catch(() => undefined);
    if (!image || image.isEmpty()) return context.text("There is no picture at the moment.", 503);
    const bytes = type === "png" ? image.toPNG() : image.resize({ width: PREVIEW_WIDTH }).toJPEG(82);
    return context.body(new Uint8Array(bytes), 200, { "Content-Type": `image/${type}` });
  };
  return new Hono()
    .get("/api/status", (context) => context.json(status()))
    .get("/api/screenshot.png", (context) => screenshot(context, "png"))
    .get("/api/preview.jpg", (context) => screenshot(context, "jpeg"))
    .get("/api/log", async (context) => {
      const text = await readFile(logFile, "utf8").catch(
        (error: unknown) => `The log cannot be read: ${describeError(error)}.`,
      );
      return context.text(text.trimEnd().split("\n").slice(-LOG_LINES).join("\n"));
    })
    .get("/api/traffic.csv", (context) => {
      const { received, dropped } = status();
      const rows = [...received.recent, ...dropped.recent];
      return csvDownload(context, "the-bend-traffic.csv", ["sender", "address", "reason", "count"], rows);
    })
    .get("/healthz", (context) => (status().healthy ? context.text("ok") : context.text("Frames have stopped.", 503)))
    .get("/metrics", async (context) => {
      // Few shows are monitored, so its library is not loaded at every launch.
      const { formatMetrics, METRICS_TYPE } = await import("./metrics.ts");
      return context.text(await formatMetrics(status()), 200, { "Content-Type": METRICS_TYPE });
    });
}
