import { readFile } from "node:fs/promises";
import { type Context, Hono } from "hono";
import type { Status } from "#core/messages/console-api.ts";
import { captureWindows } from "#app/wall/displays/screenshot.ts";
import type { WindowManager } from "#app/wall/displays/window-manager.ts";
import { describeError } from "#app/system/health/describe-error.ts";
import type { TrafficLog } from "../input/traffic-log.ts";
import { csvDownload } from "./downloads.ts";

const PREVIEW_WIDTH = 800;
const LOG_LINES = 200;

export interface StatusRouteDependencies {
  status: () => Status;
  windows: Pick<WindowManager, "windows">;
  traffic: Pick<TrafficLog, "received" | "dropped">;
  logFile: string;
}

/** The routes that report on the running show, and change nothing. */
export function statusRoutes({ status, windows, traffic, logFile }: StatusRouteDependencies): Hono {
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
      const rows = [...traffic.received.toJSON().recent, ...traffic.dropped.toJSON().recent];
      return csvDownload(context, "the-bend-traffic.csv", ["sender", "address", "reason", "count"], rows);
    })
    .get("/healthz", (context) => (status().healthy ? context.text("ok") : context.text("Frames have stopped.", 503)))
    .get("/metrics", async (context) => {
      // Few shows are monitored, so its library is not loaded at every launch.
      const { formatMetrics, METRICS_TYPE } = await import("./metrics.ts");
      return context.text(await formatMetrics(status()), 200, { "Content-Type": METRICS_TYPE });
    });
}
