import { Hono } from "hono";
import type { SettingsStore } from "../../config/settings-store.ts";
import { UserError } from "../../config/user-error.ts";
import { lookFromSettings } from "../../renderer/core/picture/look.ts";
import type { ArchiveClient } from "../archive/archive-client.ts";
import { HOUR_MS } from "../time/clock.ts";
import { formatTime, parseTimeSpan, resolveZone } from "../time/dates.ts";
import type { BackgroundExporter } from "./background-exporter.ts";
import { csvDownload, fileDownload } from "./downloads.ts";

const MEDIA_TYPES = { png: "image/png", svg: "image/svg+xml", webm: "video/webm", jsonl: "application/jsonl" };
/** A longer `.jsonl` would be too large, since the whole file is held in memory while it is sent. */
const MAX_JSONL_PERIOD_MS = 3 * HOUR_MS;

export interface ArchiveRouteDependencies {
  settings: Pick<SettingsStore, "current">;
  archive: Pick<ArchiveClient, "summary" | "sketch">;
  exporter: BackgroundExporter;
}

function requireShortPeriod({ at, since, until }: Record<string, string>, zone: string): void {
  const length =
    since && until ? parseTimeSpan(until, "until", zone).end - parseTimeSpan(since, "since", zone).start : Infinity;
  if (!at && length > MAX_JSONL_PERIOD_MS)
    throw new UserError("The console gives at most three hours of geometry at once. For more, use the export command.");
}

/** The routes that read the archive. */
export function archiveRoutes({ settings, archive, exporter }: ArchiveRouteDependencies): Hono {
  const zone = (): string => settings.current.hours.time_zone;
  return new Hono()
    .get("/api/history", async (context) =>
      context.json({ ...(await archive.summary()), time_zone: resolveZone(zone()) }),
    )
    .get("/api/history/moment", async (context) => {
      const time = parseTimeSpan(context.req.query("at") ?? "", "at", zone()).end;
      const sketch = await archive.sketch(time, lookFromSettings(settings.current).palette);
      return sketch ? context.json(sketch) : context.text("The archive is still empty.", 404);
    })
    .get("/api/use.csv", async (context) => {
      const rows = (await archive.summary()).hours.map((hour) => ({ ...hour, hour: formatTime(hour.time, zone()) }));
      const columns = ["hour", "minutes", "touch", "osc", "tuio", "cutoffs", "sinuosity"];
      return csvDownload(context, "the-bend-use.csv", columns, rows);
    })
    .get(`/api/export/:format{${Object.keys(MEDIA_TYPES).join("|")}}`, async (context) => {
      const format = context.req.param("format") as keyof typeof MEDIA_TYPES;
      const query = context.req.query();
      if (exporter.busy) return context.text("Another export is running. Try again when it has finished.", 429);
      if (format === "jsonl") requireShortPeriod(query, zone());
      const args = ["at", "since", "until", "width"]
        .filter((name) => query[name])
        .map((name) => `--${name}=${query[name]}`);
      const bytes = await exporter.run(format, settings.current.show.preset, args, context.req.raw.signal);
      return fileDownload(context, `the-bend.${format}`, MEDIA_TYPES[format], bytes);
    });
}
