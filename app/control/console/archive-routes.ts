import { type Context, Hono } from "hono";
import type { ArchiveClient } from "#app/data/archive/archive-client.ts";
import { type MonthlyReport, parseMonth, type UseFigures } from "#app/data/report/monthly-report.ts";
import { reportPage } from "#app/data/report/report-page.ts";
import type { Services } from "#app/system/services.ts";
import { formatDay, formatTime, parseTimeSpan, resolveZone } from "#app/system/time/dates.ts";
import { openingHoursOf } from "#app/wall/schedule/hours.ts";
import type { ArchiveSummary } from "#core/messages/console-api.ts";
import { csvDownload } from "./downloads.ts";
import reportStyles from "#app/data/report/report.css?raw";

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

function csvRow(date: string, figures: UseFigures, languages: string[]): Record<string, unknown> {
  const { visits, medianSeconds, touches, lakes, tools, hoursUp, hoursOpen } = figures;
  return {
    date,
    visits,
    median_seconds: medianSeconds === undefined ? "" : Number(medianSeconds.toFixed(1)),
    touches,
    lakes,
    towns: tools.town,
    levees: tools.levee,
    ditches: tools.dig,
    floods: tools.flood,
    hours_up: Number(hoursUp.toFixed(2)),
    hours_open: Number(hoursOpen.toFixed(2)),
    stone: tools.stone,
    trees: tools.trees,
    ...Object.fromEntries(languages.map((code) => [`visits_${code}`, figures.languages[code] ?? 0])),
  };
}

/** The monthly report, as a page and as CSV. */
export function reportRoutes({ clock, settings }: Services, archive: ArchiveClient): Hono {
  const reportFor = (context: Context): Promise<MonthlyReport> => {
    const { hours } = settings.current;
    const month = parseMonth(
      context.req.query("month") || formatDay(clock.now(), hours.time_zone).slice(0, "YYYY-MM".length),
    );
    return archive.call((api) => api.report(month, openingHoursOf(hours)));
  };
  return new Hono()
    .get("/report.css", (context) => context.body(reportStyles, 200, { "Content-Type": "text/css" }))
    .get("/report", async (context) => {
      const { venue, hours } = settings.current;
      return context.html(reportPage(await reportFor(context), venue, resolveZone(hours.time_zone)));
    })
    .get("/api/report.csv", async (context) => {
      const { month, total, days } = await reportFor(context);
      const languages = Object.keys(total.languages).toSorted();
      const rows = [...days.map((day) => csvRow(day.date, day, languages)), csvRow("total", total, languages)];
      return csvDownload(context, `the-bend-report-${month}.csv`, Object.keys(rows[0]), rows);
    });
}
