import { join } from "node:path";
import { app } from "electron";
import { withSeed } from "../config/settings.ts";
import type { Report } from "../renderer/protocol.ts";
import { Conductor } from "../renderer/show/conductor.ts";
import { Fingers } from "../renderer/show/fingers.ts";
import { Archivist } from "./archive/archivist.ts";
import { dataFolder } from "./cli/options.ts";
import type { ShowOptions } from "./cli/program.ts";
import { serveConsole } from "./console/server.ts";
import { allowAnyRenderer } from "./displays/graphics.ts";
import { Stage } from "./displays/stage.ts";
import { openLog } from "./health/log.ts";
import { Problems } from "./health/problems.ts";
import { Inputs } from "./input/inputs.ts";
import { Traffic } from "./input/traffic.ts";
import { loadSettings } from "./settings/load.ts";

/** Starts everything that the show is made of, and resolves when it is over. */
export async function runShow(options: ShowOptions): Promise<void> {
  const folder = dataFolder(options);
  const log = openLog(folder);
  const problems = new Problems(log);
  const traffic = new Traffic(log);
  // Left to itself, Electron would put a dialog on the wall.
  process.on("uncaughtException", (error) => log(`Unexpected fault: ${error.stack}`));

  const { settings, faults } = loadSettings(options);
  for (const fault of faults) problems.set(fault, fault);

  app.setPath("userData", join(folder, "chromium"));
  allowAnyRenderer();
  await app.whenReady();

  const archivist = new Archivist(folder, settings.archive.budget_gb, problems);
  const resumed = [await archivist.resume(0)];
  const conductor: Conductor = new Conductor(withSeed(settings, resumed[0]?.checkpoint?.seed), (order) =>
    stage.order(order),
  );
  const stage = new Stage(
    () => conductor.settings,
    async () => (resumed.length > 0 ? resumed.pop() : archivist.resume(0)),
    options.windowed ?? false,
  );
  stage.on("batch", (batch) => {
    archivist.append(batch);
    problems.set(
      "clock",
      batch.time > Date.now() + 600_000
        ? "The clock is behind the archive, whose dates run slow until it catches up. Check the time."
        : undefined,
    );
  });
  const fingers = new Fingers((command) => conductor.submit(command, "touch"));
  let latest: Report | undefined;
  stage.on("report", (report) => conductor.hear((latest = report)));
  stage.on("contact", (contact) => fingers.contact(contact, performance.now()));
  stage.on("blind", () => problems.set("webgl", "WebGL2 is not available, even in software."));

  const inputs = new Inputs(settings, conductor, traffic, problems);
  stage.on("report", (report, neck) => inputs.out.hear(report, neck, performance.now()));
  serveConsole(settings.console.port, problems, {
    screenshot: () => stage.screenshot(),
    status: () => ({
      tick: latest?.tick ?? 0,
      fps: stage.fps,
      sinuosity: latest?.sinuosity ?? 1,
      cutoffs: latest?.cutoffs ?? 0,
      paused: latest?.paused ?? false,
      replaying: latest?.replaying ?? false,
      preset: conductor.settings.show.preset,
      renderer: stage.renderer,
      perturbations: conductor.perturbations,
      received: traffic.received,
      dropped: traffic.dropped,
      problems: problems.all,
    }),
  });
  log(`The show is running. Its files are in ${folder}.`);
  await new Promise((resolve) => app.once("will-quit", resolve));
}
