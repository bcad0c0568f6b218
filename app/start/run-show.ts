import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { app } from "electron";
import { exampleSettings } from "#config/reference.ts";
import { UserError } from "#config/user-error.ts";
import { dataFolder } from "../control/cli/options.ts";
import type { ShowOptions } from "../control/cli/program.ts";
import { BackgroundExporter } from "../control/console/background-exporter.ts";
import { serveConsole } from "../control/console/server.ts";
import { CourseCache, startCourseWorker } from "../data/centerline/course-cache.ts";
import { SettingsFiles } from "../data/settings/settings-files.ts";
import { Lifecycle, watchMainThread } from "../system/health/lifecycle.ts";
import { type Lock, takeLock } from "../system/health/lock.ts";
import { logFile, openLog } from "../system/health/log.ts";
import { watchMemory } from "../system/health/memory.ts";
import { Problems } from "../system/health/problems.ts";
import type { Services } from "../system/services.ts";
import { type Clock, delay } from "../system/time/clock.ts";
import { formatTime } from "../system/time/dates.ts";
import { Follower } from "../wall/cluster/follower.ts";
import { restartUnderX11IfNeeded } from "../wall/displays/chromium-switches.ts";
import { DIST_FOLDER, onMissingFile, serveVenueFiles } from "../wall/pages/serve-pages.ts";
import { startBuilding } from "./start-building.ts";
import { startInputs } from "./start-inputs.ts";
import { startRiver } from "./start-river.ts";
import { createScheduler, createWindows, type RunningShow, startWall } from "./start-wall.ts";
import { electronSystem, type System } from "./system.ts";
import builtInProgrammes from "#config/programmes.toml?raw";
import childrenStory from "#config/story-children.toml?raw";
import defaultStory from "#config/story.toml?raw";

/** The log is written in the background, so its last lines need a moment before the process ends. */
const LOG_FLUSH_MS = 100;

/** Writes example files to the data folder, which is where someone with only the installed app will look. */
async function writeExamples(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "settings.example.toml"), exampleSettings());
  await writeFile(join(folder, "story.example.toml"), defaultStory);
  await writeFile(join(folder, "story-children.example.toml"), childrenStory);
  await writeFile(join(folder, "programme.example.toml"), builtInProgrammes);
}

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

/** Shows a leader's river. A follower has no simulator, archive or sound. */
function startFollower(services: Services, system: System): RunningShow {
  const isOpen = (): boolean => scheduler.open;
  const aspect = (): number => windows.aspect;
  const follower = new Follower({ ...services, folder: system.folder, isOpen, aspect });
  const { submit, feed } = follower;
  onMissingFile((path) => follower.readLeaderFile(path));
  // The hours go by the leader's date, so that the whole wall opens together.
  const clock = { ...services.clock, now: (): number => services.clock.now() + follower.dateErrorMs };
  const scheduler = createScheduler({ ...services, clock }, system);
  const { windows, overlays } = createWindows(services, system, { simulator: follower, feed, submit });
  const stopWall = startWall(services, scheduler, windows);
  const stop = async (): Promise<void> => stopWall();
  return { windows, overlays, scheduler, router: follower, simulator: follower, cluster: follower, stop };
}

/** Starts the show, and resolves when it has ended. */
export async function runShow(options: ShowOptions, clock: Clock): Promise<void> {
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    throw new UserError("No display was found, so the show cannot open. The other commands work without one.");
  const folder = dataFolder(options);
  const lock = lockDataFolder(folder);
  let timeZone = "";
  const log = openLog(folder, () => formatTime(clock.now(), timeZone));
  const problems = new Problems(clock, log);
  const lifecycle = new Lifecycle({ clock, log, problems });
  const courses = new CourseCache(clock, (job) => startCourseWorker(join(DIST_FOLDER, "app", "centerline.js"), job));
  const settingsFiles = new SettingsFiles({ clock, problems }, options, courses);
  const { display, hours } = settingsFiles.settingsAtStart();
  timeZone = hours.time_zone;

  if (!options.windowed) restartUnderX11IfNeeded(display);
  const system = electronSystem(folder, options.windowed ?? false, () => lifecycle.quit());
  const [settings] = await Promise.all([settingsFiles.openStore(), app.whenReady()]);
  const services: Services = { clock, log, problems, settings };
  settings.onChange(() => (timeZone = settings.current.hours.time_zone));
  serveVenueFiles(() => [settings.current.river.map.picture?.file, settings.current.venue.logo_file.file]);

  const { role } = settings.current.cluster;
  settings.onChange(() => settings.current.cluster.role !== role && lifecycle.restart());
  const show = (role === "follower" ? startFollower : startRiver)(services, system);
  if (options.identify) show.overlays.toggleTestPattern();
  const inputs = startInputs(services, settingsFiles, system, show);
  const status = startBuilding(services, folder, show, inputs);
  const exporter = new BackgroundExporter(services, options);
  const parts = { settingsFiles, exporter, calibration: inputs.calibration, status };
  serveConsole(services, async () =>
    (await import("./console-routes.ts")).consoleRoutes(services, system, show, parts),
  );
  watchMemory(services, () => lifecycle.restart());
  watchMainThread(clock, logFile(folder));
  // If the folder cannot be written, the archive reports it.
  writeExamples(folder).catch(() => {});
  log(`The show's files are in ${folder}.`);

  process.exitCode = await lifecycle.ended;
  problems.close();

  // An export goes first, since its reading would keep the archive from closing.
  await exporter.stop();
  await show.stop();
  await Promise.all([inputs.activity.save(), settingsFiles.settled()]);
  await delay(clock, LOG_FLUSH_MS);
  lock?.close();
}
