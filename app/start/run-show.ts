import { join } from "node:path";
import { app, powerSaveBlocker } from "electron";
import { UserError } from "../../config/user-error.ts";
import { forkArchiveProcess } from "../data/archive/fork-archive-process.ts";
import { CourseCache, startCourseWorker } from "../data/centerline/course-cache.ts";
import { dataFolder } from "../control/cli/options.ts";
import type { ShowOptions } from "../control/cli/program.ts";
import { Activity } from "../control/console/activity.ts";
import { archiveRoutes } from "../control/console/archive-routes.ts";
import { BackgroundExporter } from "../control/console/background-exporter.ts";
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
import { readStatus } from "../control/console/status.ts";
import {
  allowAnyRenderer,
  prepareForSound,
  preventWhiteWindows,
  removeApplicationMenu,
  restartUnderX11IfNeeded,
} from "../wall/displays/chromium-switches.ts";
import { ELECTRON_DESKTOP } from "../wall/displays/electron-desktop.ts";
import { DiskSpace } from "../system/health/disk.ts";
import { Lifecycle } from "../system/health/lifecycle.ts";
import { type Lock, takeLock } from "../system/health/lock.ts";
import { logFile, openLog } from "../system/health/log.ts";
import { watchMainThread } from "../system/health/main-thread-watchdog.ts";
import { totalMemoryMb, watchMemory } from "../system/health/memory.ts";
import { Problems } from "../system/health/problems.ts";
import type { Services } from "../system/health/services.ts";
import { NetworkInputs } from "../control/input/network-inputs.ts";
import { TrafficLog } from "../control/input/traffic-log.ts";
import { Calibration } from "../control/input/tuio/calibration.ts";
import { keepCalibrationOnPicture } from "../control/input/tuio/repin.ts";
import { electronFetch } from "../system/network/electron-fetch.ts";
import { PageWindow } from "../wall/pages/page-window.ts";
import { DIST_FOLDER, onMissingFile, readVenueFile, serveVenueFiles, SOUND_PAGE } from "../wall/pages/serve-pages.ts";
import { SleepBlocker } from "../wall/schedule/power.ts";
import { runShellCommand } from "../wall/schedule/shell-command.ts";
import { writeExamples } from "../data/settings/examples.ts";
import { SettingsFiles } from "../data/settings/settings-files.ts";
import { SceneStore } from "../wall/simulator/scene-store.ts";
import { ELECTRON_AUDIO_SERVICE } from "../wall/sound/audio-service.ts";
import { startFollower } from "./start-follower.ts";
import { startParts, type System } from "./start-parts.ts";
import { startVenue } from "./start-venue.ts";
import { type Clock, delay } from "../system/time/clock.ts";
import { formatTime } from "../system/time/dates.ts";

/** The log is written in the background, so its last lines need a moment before the process ends. */
const LOG_FLUSH_MS = 100;

/** Refuses a second show on the same folder. If the folder cannot be written, the show runs without a lock. */
function lockDataFolder(folder: string): Lock | undefined {
  let lock: Lock | undefined;
  try {
    lock = takeLock(join(folder, "show.lock"));
  } catch {
    return undefined;
  }
  if (!lock)
    throw new UserError(`The Bend is running already on ${folder}. A second show needs its own --data-dir and ports.`);
  return lock;
}

/** Starts the show, and resolves when it has ended. */
export async function runShow(options: ShowOptions, clock: Clock): Promise<void> {
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    throw new UserError("No display was found, so the show cannot open. The other commands work without one.");
  const folder = dataFolder(options);
  const lock = lockDataFolder(folder);
  let timeZone = "";
  const log = openLog(folder, () => formatTime(clock.now(), timeZone));
  const services: Services = { clock, log, problems: new Problems(clock, log) };
  const lifecycle = new Lifecycle(services);
  const courses = new CourseCache(clock, (job) => startCourseWorker(join(DIST_FOLDER, "app", "centerline.js"), job));
  const settingsFiles = new SettingsFiles(services, options, courses);
  const { display, hours } = settingsFiles.settingsAtStart();
  timeZone = hours.time_zone;

  if (!options.windowed) restartUnderX11IfNeeded(display);
  app.setPath("userData", join(folder, "chromium"));
  allowAnyRenderer();
  prepareForSound();
  preventWhiteWindows();
  removeApplicationMenu();
  const [settings] = await Promise.all([settingsFiles.openStore(), app.whenReady()]);
  settings.onChange(() => (timeZone = settings.current.hours.time_zone));

  serveVenueFiles(() => [settings.current.river.map.picture?.file, settings.current.venue.logo_file.file]);

  const power = new SleepBlocker(powerSaveBlocker, process.platform);
  const quit = (): void => lifecycle.quit();
  const scenes = new SceneStore(services, folder);
  const system: System = {
    folder,
    desktop: ELECTRON_DESKTOP,
    openSimulatorPage: (listener) => new PageWindow("simulator.html", { show: false }, listener),
    openSoundPage: (listener) => new PageWindow(SOUND_PAGE, { show: false }, listener),
    audioService: ELECTRON_AUDIO_SERVICE,
    startArchiveProcess: (name, listener) => forkArchiveProcess(folder, name, listener),
    runShellCommand,
    scenes,
    readVenueFile,
    onMissingFile,
    setDisplaysAwake: (awake) => power.setOpen(awake),
    quit,
  };
  const { role } = settings.current.cluster;
  settings.onChange(() => settings.current.cluster.role !== role && lifecycle.restart());
  const start = role === "follower" ? startFollower : startParts;
  const parts = start(services, settings, system, options.windowed ?? false);
  const { router, simulator, windows, overlays, scheduler, archive, sound } = parts;
  const { submit } = router;
  if (options.identify) overlays.toggleTestPattern();

  const traffic = new TrafficLog(log);
  const inputs = new NetworkInputs({ ...services, settings, submit, traffic });
  const calibration = new Calibration({ clock, settings, settingsFiles, inputs, overlays });
  keepCalibrationOnPicture({ settings, settingsFiles, desktop: system.desktop });
  const activity = new Activity(services, folder);
  simulator.on("report", (report) => activity.onReport(report));
  simulator.on("report", (report, neck) => inputs.output.onReport(report, neck));

  const disk = new DiskSpace(services, folder);
  const statusSources = {
    ...services,
    memoryMb: totalMemoryMb,
    settings,
    simulator,
    windows,
    scheduler,
    sound,
    activity,
    traffic,
    disk,
    calibration,
  };
  const venue = { ...services, ...parts, settings, folder, submit, traffic, fetch: electronFetch };
  const venueStatus = startVenue({ ...venue, status: () => readStatus(statusSources) });
  const status = statusRoutes({ status: venueStatus, windows, traffic, logFile: logFile(folder) });
  const exporter = new BackgroundExporter(services, options, settings);
  serveConsole(services, settings, [
    status,
    reportRoutes({ clock, settings, archive }),
    presenterRoutes({ clock, settings, router, simulator, scheduler, status, scenes }),
    settingsRoutes({ clock, settings, settingsFiles, calibration, scheduler, remoteOverride: parts.hours }),
    captionRoutes({ settings, settingsFiles }),
    riverRoutes({
      settings,
      settingsFiles,
      courses,
      uploads: new RiverUploads(folder),
      screenAspect: () => windows.aspect,
    }),
    controlRoutes({ clock, settings, router, simulator, scheduler, overlays, quit }),
    screenRoutes({ settings, settingsFiles, overlays, desktop: system.desktop }),
    archiveRoutes({ settings, archive }),
    exportRoutes({ clock, settings, exporter, exportJobs: new ExportJobs(folder, exporter) }),
  ]);
  watchMemory(services, settings, () => lifecycle.restart());
  watchMainThread(clock, logFile(folder));
  // If the folder cannot be written, the archive reports it.
  writeExamples(folder).catch(() => {});
  log(`The show's files are in ${folder}.`);

  process.exitCode = await lifecycle.ended;
  services.problems.close();

  // An export goes first, since its reading would keep the archive from closing.
  await exporter.stop();
  await parts.stop();
  await Promise.all([activity.save(), scenes.settled(), settingsFiles.settled()]);
  await delay(clock, LOG_FLUSH_MS);
  lock?.close();
}
