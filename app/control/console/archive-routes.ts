import { Hono } from "hono";
import type { ArchiveClient } from "#app/data/archive/archive-client.ts";
import type { Services } from "#app/system/health/services.ts";
import { formatTime, parseTimeSpan, resolveZone } from "#app/system/time/dates.ts";
import type { ArchiveSummary } from "#core/messages/console-api.ts";
import { csvDownload } from "./downloads.ts";

/** The routes that read the archive. */
export function archiveRoutes({ settings }: Services, archive: ArchiveClient): Hono {
  const zone = (): string => settings.current.hours.time_zone;
  const summary = (): Promise<ArchiveSummary> => archive.call((api) => api.summary());
  return new Hono()
    .get("/api/history", async (context) => context.json({ ...(await summary()), time_zone: resolveZone(zone()) }))
    .get("/api/history/moment", async (context) => {
      const time = parseTimeSpan(context.req.query("at") ?? "", "at", zone()).end;
      const sketch = await archive.call((api) => api.sketch(time, settings.current));
      return sketch ? context.json(sketch) : context.text("The archive is still empty.", 404);
    })
    .get("/api/use.csv", async (context) => {
      const rows = (await summary()).hours.map((hour) => ({ ...hour, hour: formatTime(hour.time, zone()) }));
      const columns = ["hour", "minutes", "touch", "osc", "tuio", "cutoffs", "sinuosity"];
      return csvDownload(context, "the-bend-use.csv", columns, rows);
    });
}

export function followerArchiveRoutes(): Hono {
  return new Hono().on("GET", ["/api/history/*", "/api/use.csv", "/report", "/api/report.csv"], (context) =>
    context.text("The archive is on the leader. Use its console.", 400),
  );
}
