import { join } from "node:path";
import { app } from "electron";
import { Refusal } from "../config/change.ts";
import { isLive } from "../config/settings.ts";
import { Archivist } from "./archive/archivist.ts";
import { dataFolder } from "./cli/options.ts";
import type { ShowOptions } from "./cli/program.ts";
import { serveConsole } from "./console/server.ts";
import { allowAnyRenderer, leaveWayland } from "./displays/graphics.ts";
import { Life } from "./health/life.ts";
import { type Lock, takeLock } from "./health/lock.ts";
import { openLog } from "./health/log.ts";
import { watchMemory } from "./health/memory.ts";
import { Problems } from "./health/problems.ts";
import { Installation } from "./installation.ts";
import { Doors } from "./schedule/doors.ts";
import { writeExamples } from "./settings/examples.ts";
import { withKept } from "./settings/kept.ts";
import { WatchedSettings } from "./settings/watch.ts";

const BEAT_MS = 500;
/** At closing, a backup this old is made afresh. */
const NIGHTLY_MS = 12 * 3_600_000;

/** A folder that cannot be written cannot be claimed either, and that must not stop the show. */
function claim(folder: string): Lock | undefined {
  try {
    const lock = takeLock(join(folder, "show.lock"));
    if (!lock)
      throw new Refusal(`The Bend is running already on ${folder}. A second show needs its own --data-dir and ports.`);
    return lock;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return undefined;
  }
}

/** Takes up settings as they are saved. Only the seed waits for the next start. */
function followSettings(show: Installation): void {
  let stopConsole = serveConsole(show);
  show.watched.on("change", (values) => {
    const reopens = (...sections: string[]): boolean =>
      values.some(([name]) => !isLive(name) && sections.includes(name.split(".")[0]));
    show.conductor.adopt(
      withKept(
        show.conductor.settings,
        values.filter(([name]) => name !== "show.seed"),
      ),
    );
    if (reopens("osc", "tuio")) show.reopenInputs();
    if (!reopens("console")) return;
    stopConsole();
    stopConsole = serveConsole(show);
  });
}

/** Starts everything that the show is made of, and resolves when it is over. */
export async function runShow(options: ShowOptions): Promise<void> {
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    throw new Refusal(
      "There is no display here, so the show has nowhere to open. The other commands work without one.",
    );
  const folder = dataFolder(options);
  const lock = claim(folder);
  const log = openLog(folder);
  const problems = new Problems(log);
  const life = new Life(problems, log);
  const watched = new WatchedSettings(options, problems);

  if (!options.windowed) leaveWayland(watched.settings.display);
  app.setPath("userData", join(folder, "chromium"));
  allowAnyRenderer();
  await app.whenReady();

  const archivist = new Archivist(folder, () => watched.settings.archive.budget_gb, problems);
  const show = new Installation(
    { options, folder, log, problems, life, watched, archivist },
    await archivist.resume(0),
  );
  const doors = new Doors(
    () => show.conductor.settings.hours,
    problems,
    (open) => {
      log(open ? "The show is open." : "The show is closed.");
      show.stage.open = open;
      if (!open) void archivist.backUpIfOlderThan(NIGHTLY_MS);
    },
  );
  const beat = (): void => {
    doors.tend();
    show.stage.tend();
  };
  if (options.identify) show.stage.identify();
  beat();
  const beating = setInterval(beat, BEAT_MS);
  followSettings(show);
  watchMemory(
    () => show.conductor.settings.health.memory_mb,
    log,
    () => life.restart(),
  );
  // The archive reports a folder that cannot be written.
  writeExamples(folder).catch(() => {});

  log(`The show's files are in ${folder}.`);
  process.exitCode = await life.over;
  // Timers still fire while Electron takes the windows down.
  clearInterval(beating);
  problems.close();
  await archivist.finish();
  lock?.close();
}
