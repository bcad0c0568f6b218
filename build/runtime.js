import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { CACHE, fail, handOver, IS_ROOT, ROOT, setUp } from "./shell.js";
import { ensurePackages, FOR_ELECTRON, FOR_OFFLINE_RUNTIME } from "./system-packages.js";

const OFFLINE = join(CACHE, "electron-41.1.0");
const PROGRAM =
  { darwin: "Electron.app/Contents/MacOS/Electron", win32: "electron.exe" }[/** @type {string} */ (process.platform)] ??
  "electron";

/**
 * The Electron program: one that is already here, else Electron's own download, else the offline recipe.
 * THE_BEND_OFFLINE=1 skips the download.
 * @returns {string}
 */
export function ensureRuntime() {
  const home = dirname(createRequire(import.meta.url).resolve("electron/package.json"));
  const folders = [process.env.ELECTRON_OVERRIDE_DIST_PATH, join(home, "dist"), OFFLINE];
  const find = () =>
    folders.flatMap((folder) => (folder ? join(folder, PROGRAM) : [])).find((program) => existsSync(program));
  if (!find() && !process.env.THE_BEND_OFFLINE) {
    const { version } = JSON.parse(readFileSync(join(home, "package.json"), "utf8"));
    console.error(`Downloading Electron ${version}…`);
    if (!setUp(process.execPath, [join(home, "install.js")], { stdio: "ignore" }))
      console.error("The download failed.");
  }
  if (!find() && process.platform === "linux") {
    console.error("Assembling Electron 41.1.0 from conda-forge and Debian…");
    setUp("bash", [join(ROOT, "build", "electron-runtime.sh"), OFFLINE]);
  }
  const program =
    find() ??
    fail(
      "Electron could not be had. Connect to the internet, or set ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron.",
    );
  ensurePackages(program.startsWith(OFFLINE) ? { ...FOR_ELECTRON, ...FOR_OFFLINE_RUNTIME } : FOR_ELECTRON);
  return program;
}

export function requireDisplay() {
  if (process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return;
  fail(`There is no display here, so the show has nowhere to open. These work without one:

  npm run web                                       the river in a browser
  npm start -- simulate --minutes 3 --out river.svg a picture of it
  npm start -- export --out river.png               a print from the archive
  npm start -- check                                the settings
  npm test                                          the tests, on a virtual display`);
}

/**
 * Electron's command line for the app. Chromium refuses to run its sandbox as root.
 * @param {string[]} args
 * @returns {string[]}
 */
export function electronArguments(args) {
  return [...(IS_ROOT ? ["--no-sandbox"] : []), ROOT, ...args];
}

/**
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {Promise<void>}
 */
export function launch(args, env = process.env) {
  // Some editors' terminals set this, and it would turn Electron into plain Node.
  return handOver(ensureRuntime(), electronArguments(args), {
    env: { ...env, ELECTRON_RUN_AS_NODE: undefined },
  });
}
