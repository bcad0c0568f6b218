import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { CACHE, fail, runInForeground, IS_ROOT, ROOT, runSetUpStep } from "./shell.js";
import { ensurePackages, FOR_ELECTRON, FOR_OFFLINE_RUNTIME } from "./system-packages.js";

const OFFLINE = join(CACHE, "electron-41.1.0");
const PROGRAM =
  { darwin: "Electron.app/Contents/MacOS/Electron", win32: "electron.exe" }[/** @type {string} */ (process.platform)] ??
  "electron";

/**
 * @param {string} nodeVersion
 * @param {string} stderr What Electron's install script printed.
 * @returns {string}
 */
export function explainFailedDownload(nodeVersion, stderr) {
  const [major, minor] = nodeVersion.split(".").map(Number);
  const reason = stderr.split("\n").find((line) => /error/i.test(line) && line.includes(":")) ?? stderr;
  const isTooOld = major < 22 || (major === 22 && minor < 12);
  const advice = isTooOld
    ? `Its downloader needs Node 22.12 or later, and this is ${nodeVersion}.`
    : "Check the network and any proxy.";
  return `Electron could not be downloaded (${reason.trim()}). ${advice}`;
}

/**
 * Returns the path of Electron. If it is not installed, it is downloaded or, failing that, assembled by electron-runtime.sh.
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
    const { status, stderr } = spawnSync(process.execPath, [join(home, "install.js")], { encoding: "utf8" });
    if (status !== 0) console.error(explainFailedDownload(process.versions.node, stderr));
  }
  if (!find() && process.platform === "linux") {
    console.error("Assembling Electron 41.1.0 from conda-forge and Debian…");
    runSetUpStep("bash", [join(ROOT, "build", "electron-runtime.sh"), OFFLINE]);
  }
  const program =
    find() ??
    fail(
      "Electron is not installed. Fix the cause given above, or set ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron.",
    );
  ensurePackages(program.startsWith(OFFLINE) ? { ...FOR_ELECTRON, ...FOR_OFFLINE_RUNTIME } : FOR_ELECTRON);
  return program;
}

export function requireDisplay() {
  if (process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY) return;
  fail(`No display was found, so the show cannot open. These work without one:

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
  return runInForeground(ensureRuntime(), electronArguments(args), {
    env: { ...env, ELECTRON_RUN_AS_NODE: undefined },
  });
}
