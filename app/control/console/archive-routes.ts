import { Hono } from "hono";
import type { SettingsStore } from "#config/settings-store.ts";
import type { ArchiveClient } from "#app/data/archive/archive-client.ts";
import { formatTime, parseTimeSpan, resolveZone } from "#app/system/time/dates.ts";
import { csvDownload } from "./downloads.ts";

export interface ArchiveRouteDependencies {
  settings: Pick<SettingsStore, "current">;
  archive: Pick<ArchiveClient, "summary" | "sketch">;
}

/** The routes that read the archive. */
export function archiveRoutes({ settings, archive }: ArchiveRouteDependencies): Hono {
  const zone = (): string => settings.current.hours.time_zone;
  return new Hono()
    .get("/api/history", async (context) =>
      context.json({ ...(await archive.summary()), time_zone: resolveZone(zone()) }),
    )
    .get("/api/history/moment", async (context) => {
      const time = parseTimeSpan(context.req.query("at") ?? "", "at", zone()).end;
      const sketch = await archive.sketch(time, settings.current);
      return sketch ? context.json(sketch) : context.text("The archive is still empty.", 404);
    })
    .get("/api/use.csv", async (context) => {
      const rows = (await archive.summary()).hours.map((hour) => ({ ...hour, hour: formatTime(hour.time, zone()) }));
      const columns = ["hour", "minutes", "touch", "osc", "tuio", "cutoffs", "sinuosity"];
      return csvDownload(context, "the-bend-use.csv", columns, rows);
    });
}

export function followerArchiveRoutes(): Hono {
  return new Hono().on("GET", ["/api/history/*", "/api/use.csv", "/report", "/api/report.csv"], (context) =>
    context.text("The archive is on the leader. Use its console.", 400),
  );
}
