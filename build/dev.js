import { spawn } from "node:child_process";
import { once } from "node:events";
import { join, sep } from "node:path";
import { createBuilder, createServer } from "vite";
import { electronArguments, ensureRuntime, requireDisplay } from "./runtime.js";
import { ROOT } from "./shell.js";

const configFile = join(ROOT, "build/vite.config.ts");
/** What the main process is built from. Vite reloads the pages by itself. */
const MAIN_SOURCES = ["app", "config", "renderer/core"].map((name) => join(ROOT, name));

/**
 * Runs the show in a window. Its pages reload, or the whole app restarts, as the source changes.
 * @param {string[]} args
 */
export async function develop(args) {
  requireDisplay();
  const electron = ensureRuntime();
  const server = await (await createServer({ configFile })).listen();
  const env = {
    ...process.env,
    ELECTRON_RUN_AS_NODE: undefined,
    THE_BEND_PAGES: server.resolvedUrls?.local[0].replace(/\/$/, ""),
  };
  /** @type {import("node:child_process").ChildProcess | undefined} */
  let app;

  async function restart() {
    const builder = await createBuilder({ configFile, logLevel: "warn" });
    for (const name of ["main", "preload"]) await builder.build(builder.environments[name]);
    if (app?.removeAllListeners("exit").kill()) await once(app, "exit");
    app = spawn(electron, electronArguments(["--windowed", ...args]), { stdio: "inherit", env });
    app.on("exit", (code) => process.exit(code ?? 1));
  }

  let restarting = restart();
  process.on("exit", () => app?.kill());
  server.watcher.add(MAIN_SOURCES).on("change", (file) => {
    if (MAIN_SOURCES.some((source) => file === source || file.startsWith(source + sep)))
      restarting = restarting.then(restart).catch(console.error);
  });
}
