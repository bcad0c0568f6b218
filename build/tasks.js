// What the npm scripts run. Each does its own set-up, so this file can import nothing that needs installing.
import { existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { parseArgs } from "node:util";
import { ensureRuntime } from "./runtime.js";
import { fail, runInForeground, ROOT, runSetUpStep } from "./shell.js";
import { ensurePackages, ensurePromtool, FOR_TESTS } from "./system-packages.js";

const SOURCES = ["app", "config", "renderer", "shaders", "build", "package-lock.json"];
const VITE = join(ROOT, "node_modules/vite/bin/vite.js");
const VITEST = join(ROOT, "node_modules/vitest/vitest.mjs");
const UNIT_TESTS = [VITEST, "run", "--project=unit"];
const ALL_TESTS = [...UNIT_TESTS, "--project=electron"];
const CONFIG = ["--config", "build/vite.config.ts"];

/**
 * When a file, or anything in a folder, last changed; 0 if it is missing.
 * @param {string} name
 * @returns {number}
 */
function lastModified(name) {
  const path = join(ROOT, name);
  if (!existsSync(path)) return 0;
  const stats = statSync(path);
  return Math.max(
    stats.mtimeMs,
    ...(stats.isDirectory() ? readdirSync(path).map((child) => lastModified(join(name, child))) : []),
  );
}

function install() {
  if (lastModified("node_modules/.package-lock.json") >= lastModified("package-lock.json")) return;
  const npm = process.env.npm_execpath ?? fail("Run this through npm, as in: npm start");
  if (!runSetUpStep(process.execPath, [npm, "ci", "--include=dev", "--loglevel=error"]))
    fail("The packages could not be installed.");
}

function build() {
  if (lastModified("dist/built") > Math.max(...SOURCES.map(lastModified))) return;
  const types = [join(ROOT, "node_modules/typescript/bin/tsc"), "--project", "build/tsconfig.library.json"];
  const built =
    runSetUpStep(process.execPath, [VITE, "build", ...CONFIG, "--logLevel", "warn"]) &&
    runSetUpStep(process.execPath, types);
  if (!built) fail("The build failed.");
  writeFileSync(join(ROOT, "dist/built"), "");
}

/**
 * Runs Node inside Electron, with the programs that the tests call.
 * @param {string[]} args
 * @returns {Promise<void>}
 */
function withElectron(args) {
  build();
  const electron = ensureRuntime();
  ensurePackages(FOR_TESTS);
  const PATH = `${process.env.PATH}${delimiter}${ensurePromtool()}`;
  const env = { ...process.env, PATH, ELECTRON_RUN_AS_NODE: "1", WAYLAND_DISPLAY: undefined };
  return runInForeground(electron, args, { cwd: ROOT, env });
}

/**
 * Whoever names a file wants all of its tests.
 * @param {string[]} args
 * @returns {string[]}
 */
function quickUnlessNamed(args) {
  return args.length > 0 && !args[0].startsWith("-") ? args : ["--tagsFilter=!slow", ...args];
}

/** @type {Record<string, (args: string[]) => unknown>} */
const TASKS = {
  build,
  prepare: build,
  start(args) {
    build();
    return runInForeground(process.execPath, [join(ROOT, "build/the-bend.js"), ...args], { cwd: process.env.INIT_CWD });
  },
  dev: async (args) => (await import("./dev.js")).develop(args),
  web(args) {
    build();
    return runInForeground(process.execPath, [VITE, "preview", ...CONFIG, ...args], { cwd: ROOT });
  },
  test: (args) => withElectron([...ALL_TESTS, ...quickUnlessNamed(args)]),
  "test:slow": (args) => withElectron([...ALL_TESTS, "--tagsFilter=slow", ...args]),
  "test:unit": (args) => withElectron([...UNIT_TESTS, ...quickUnlessNamed(args)]),
  async package([system]) {
    build();
    await (await import("./package.js")).makeInstallers(system);
  },
  soak(args) {
    const options = /** @type {const} */ ({ minutes: { type: "string", default: "29.5" } });
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    process.env.SOAK_MINUTES = values.minutes;
    if (!(Number(process.env.SOAK_MINUTES) >= 1)) fail("--minutes must be a number, 1 or more.");
    return withElectron([VITEST, "run", "--project=soak", `${positionals[0] ?? "film"}.soak`]);
  },
  bench: (args) => withElectron([VITEST, "run", "--project=bench", ...args]),
};

const [task, ...args] = process.argv.slice(2);
// Unless it is packing, npm runs `prepare` as the last step of installing.
if (task !== "prepare" || process.env.npm_command === "pack") install();
await TASKS[task](args);
