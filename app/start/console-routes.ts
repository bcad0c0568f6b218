import type { Hono } from "hono";
import { archiveRoutes, followerArchiveRoutes, reportRoutes } from "../control/console/archive-routes.ts";
import type { BackgroundExporter } from "../control/console/background-exporter.ts";
import { captionRoutes } from "../control/console/caption-routes.ts";
import { controlRoutes, presenterRoutes } from "../control/console/control-routes.ts";
import { exportRoutes } from "../control/console/export-routes.ts";
import { riverRoutes } from "../control/console/river-routes.ts";
import { RiverUploads } from "../control/console/river-uploads.ts";
import { screenRoutes } from "../control/console/screen-routes.ts";
import { settingsRoutes } from "../control/console/settings-routes.ts";
import { statusRoutes } from "../control/console/status-routes.ts";
import type { SettingsFiles } from "../data/settings/settings-files.ts";
import { logFile } from "../system/health/log.ts";
import type { Services } from "../system/services.ts";
import type { Inputs } from "./start-inputs.ts";
import type { RunningShow } from "./start-wall.ts";
import type { System } from "./system.ts";

interface ConsoleParts extends Pick<Inputs, "calibration" | "status"> {
  settingsFiles: SettingsFiles;
  exporter: BackgroundExporter;
}

/** The HTTP API, which the staff's and the presenter's pages use too. */
export function consoleRoutes(services: Services, system: System, show: RunningShow, parts: ConsoleParts): Hono[] {
  const { folder, desktop, quit } = system;
  const { windows, scheduler, archive } = show;
  const { settingsFiles, exporter, calibration, status } = parts;
  const pictures = statusRoutes(status, windows, logFile(folder));
  return [
    pictures,
    controlRoutes(services, show, quit),
    presenterRoutes(services, show, pictures),
    settingsRoutes(services, settingsFiles, scheduler, calibration),
    captionRoutes(services, settingsFiles),
    riverRoutes(services, settingsFiles, new RiverUploads(folder), () => windows.aspect),
    screenRoutes(services, settingsFiles, desktop),
    exportRoutes(services, exporter, folder),
    ...(archive ? [archiveRoutes(services, archive), reportRoutes(services, archive)] : [followerArchiveRoutes()]),
  ];
}
