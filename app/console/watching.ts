import { readFile } from "node:fs/promises";
import { type Context, Hono } from "hono";
import { Registry } from "prom-client";
import { screenshotOf } from "../displays/screenshot.ts";
import { logFile } from "../health/log.ts";
import type { Installation } from "../installation.ts";
import { metricsOf } from "./metrics.ts";
import { statusOf } from "./status.ts";

const PREVIEW_WIDTH = 800;
const LOG_LINES = 200;

/** The routes that only look. */
export function watching(show: Installation): Hono {
  const picture = async (context: Context, type: "png" | "jpeg"): Promise<Response> => {
    const image = await screenshotOf(show.stage.panes.values()).catch(() => undefined);
    if (!image || image.isEmpty()) return context.text("There is no picture just now.", 503);
    const bytes = type === "png" ? image.toPNG() : image.resize({ width: PREVIEW_WIDTH }).toJPEG(82);
    return context.body(new Uint8Array(bytes), 200, { "Content-Type": `image/${type}` });
  };
  return new Hono()
    .get("/api/status", (context) => context.json(statusOf(show)))
    .get("/api/screenshot.png", (context) => picture(context, "png"))
    .get("/api/preview.jpg", (context) => picture(context, "jpeg"))
    .get("/api/log", async (context) => {
      const text = await readFile(logFile(show.folder), "utf8").catch(() => "");
      return context.text(text.trimEnd().split("\n").slice(-LOG_LINES).join("\n"));
    })
    .get("/healthz", (context) =>
      statusOf(show).healthy ? context.text("ok") : context.text("Frames have stopped.", 503),
    )
    .get("/metrics", async (context) =>
      context.text(await metricsOf(statusOf(show)), 200, { "Content-Type": Registry.PROMETHEUS_CONTENT_TYPE }),
    );
}
