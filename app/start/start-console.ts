import type { SettingsStore } from "#config/settings-store.ts";
import { archiveRoutes, followerArchiveRoutes } from "../control/console/archive-routes.ts";
import type { BackgroundExporter } from "../control/console/background-exporter.ts";
import { captionRoutes } from "../control/console/caption-routes.ts";
import { controlRoutes } from "../control/console/control-routes.ts";
import { ExportJobs } from "../control/console/export-jobs.ts";
import { exportRoutes } from "../control/console/export-routes.ts";
import { presenterRoutes } from "../control/console/presenter-routes.ts";
import { reportRoutes } from "../control/console/report-routes.ts";
import { riverRoutes } from "../control/console/river-routes.ts";
import { RiverUploads } from "../control/console/river-uploads.ts";
import { screenRoutes } from "../control/console/screen-routes.ts";
import { serveConsole } from "../control/console/server.ts";
import { settingsRoutes } from "../control/console/settings-routes.ts";
import { statusRoutes } from "../control/console/status-routes.ts";
import type { CourseCache } from "../data/centerline/course-cache.ts";
import type { SettingsFiles } from "../data/settings/settings-files.ts";
import { logFile } from "../system/health/log.ts";
import type { Services } from "../system/health/services.ts";
import type { Inputs } from "./start-inputs.ts";
import type { RunningShow } from "./start-wall.ts";
import type { System } from "./system.ts";

interface ConsoleParts extends Omit<Inputs, "activity"> {
  settingsFiles: SettingsFiles;
  courses: CourseCache;
  exporter: BackgroundExporter;
}

/** Serves the staff's and the presenter's pages, and the HTTP API. */
export function startConsole(
  services: Services,
  settings: SettingsStore,
  { folder, desktop, quit }: System,
  { wall: { windows, scheduler, overlays, hours }, router, simulator, archive, scenes }: RunningShow,
  { settingsFiles, courses, exporter, traffic, calibration, status }: ConsoleParts,
): void {
  const { clock } = services;
  const pictures = statusRoutes({ status, windows, traffic, logFile: logFile(folder) });
  const commands = { clock, settings, router, simulator, scheduler, scenes };
  serveConsole(services, settings, [
    pictures,
    controlRoutes(commands, overlays, quit),
    presenterRoutes(commands, pictures),
    settingsRoutes({ clock, settings, settingsFiles, calibration, scheduler, remoteOverride: hours }),
    captionRoutes({ settings, settingsFiles }),
    riverRoutes({
      settings,
      settingsFiles,
      courses,
      uploads: new RiverUploads(folder),
      screenAspect: () => windows.aspect,
    }),
    screenRoutes({ settings, settingsFiles, overlays, desktop }),
    exportRoutes({ clock, settings, exporter, exportJobs: new ExportJobs(folder, exporter) }),
    ...(archive
      ? [archiveRoutes({ settings, archive }), reportRoutes({ clock, settings, archive })]
      : [followerArchiveRoutes()]),
  ]);
}
