import { join } from "node:path";
import { app } from "electron";
import { UserError } from "#config/user-error.ts";
import { dataFolder } from "../control/cli/options.ts";
import type { ShowOptions } from "../control/cli/program.ts";
import { BackgroundExporter } from "../control/console/background-exporter.ts";
import { CourseCache, startCourseWorker } from "../data/centerline/course-cache.ts";
import { writeExamples } from "../data/settings/examples.ts";
import { SettingsFiles } from "../data/settings/settings-files.ts";
import { Lifecycle, watchMainThread } from "../system/health/lifecycle.ts";
import { type Lock, takeLock } from "../system/health/lock.ts";
import { logFile, openLog } from "../system/health/log.ts";
import { watchMemory } from "../system/health/memory.ts";
import { Problems } from "../system/health/problems.ts";
import type { Services } from "../system/health/services.ts";
import { type Clock, delay } from "../system/time/clock.ts";
import { formatTime } from "../system/time/dates.ts";
import { restartUnderX11IfNeeded } from "../wall/displays/chromium-switches.ts";
import { DIST_FOLDER, serveVenueFiles } from "../wall/pages/serve-pages.ts";
import { startBuilding } from "./start-building.ts";
import { startConsole } from "./start-console.ts";
import { startFollower } from "./start-follower.ts";
import { startInputs } from "./start-inputs.ts";
import { startRiver } from "./start-river.ts";
import { electronSystem } from "./system.ts";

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
  const system = electronSystem(folder, options.windowed ?? false, () => lifecycle.quit());
  const [settings] = await Promise.all([settingsFiles.openStore(), app.whenReady()]);
  settings.onChange(() => (timeZone = settings.current.hours.time_zone));
  serveVenueFiles(() => [settings.current.river.map.picture?.file, settings.current.venue.logo_file.file]);

  const { role } = settings.current.cluster;
  settings.onChange(() => settings.current.cluster.role !== role && lifecycle.restart());
  const show = (role === "follower" ? startFollower : startRiver)(services, settings, system);
  if (options.identify) show.wall.overlays.toggleTestPattern();
  const inputs = startInputs(services, settings, settingsFiles, system, show);
  const status = startBuilding(services, settings, folder, show, inputs);
  const exporter = new BackgroundExporter(services, options, settings);
  const { traffic, calibration, activity } = inputs;
  startConsole(services, settings, system, show, { settingsFiles, courses, exporter, traffic, calibration, status });
  watchMemory(services, settings, () => lifecycle.restart());
  watchMainThread(clock, logFile(folder));
  // If the folder cannot be written, the archive reports it.
  writeExamples(folder).catch(() => {});
  log(`The show's files are in ${folder}.`);

  process.exitCode = await lifecycle.ended;
  services.problems.close();

  // An export goes first, since its reading would keep the archive from closing.
  await exporter.stop();
  await show.stop();
  await Promise.all([activity.save(), settingsFiles.settled()]);
  await delay(clock, LOG_FLUSH_MS);
  lock?.close();
}
