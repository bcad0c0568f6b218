// The npm scripts run this in Electron's Node, so the tests use the very SQLite that ships.
import { defineConfig } from "vitest/config";
import { TOML_PLUGIN } from "./build/toml-plugin.ts";
import { WAT_PLUGIN } from "./build/wat-plugin.ts";

const onDisplaysAt = (hertz) => ({
  setupFiles: "test/support/display.js",
  env: { REFRESH_HZ: `${hertz}` },
  expect: { poll: { timeout: 45_000, interval: 100 } },
});

const TAGS = [{ name: "slow", description: "Waits out real deadlines, runs minutes of river, or draws a great deal." }];

const FAST_IMPORTS = {
  // A worker keeps its modules from one file to the next.
  isolate: false,
  // The runner makes every import a getter, which slows the simulation. So Node loads that itself.
  server: { deps: { external: [/\/(config\/[^/]+|renderer\/core\/.+)\.ts$/] } },
  execArgv: [
    "--experimental-transform-types",
    "--disable-warning=ExperimentalWarning",
    "--import=./test/support/import-hooks.js",
  ],
};

export default defineConfig({
  test: {
    // The end-to-end tests wait a good deal, so it takes three to fill two cores.
    maxWorkers: 3,
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/{app,config,renderer}/**/*.test.js"],
          ...FAST_IMPORTS,
          testTimeout: 120_000,
        },
      },
      {
        test: {
          name: "electron",
          include: ["test/e2e/**/*.test.js"],
          ...FAST_IMPORTS,
          // After the others, because they need the cores for drawing.
          sequence: { groupOrder: 1 },
          testTimeout: 180_000,
          hookTimeout: 120_000,
          // At 60 Hz, one show drawn in software would take both cores.
          ...onDisplaysAt(10),
        },
      },
      {
        test: {
          name: "soak",
          include: ["test/bench/*.soak.js"],
          testTimeout: 0,
          ...onDisplaysAt(60),
          disableConsoleIntercept: true,
        },
      },
      {
        test: {
          name: "bench",
          include: ["test/bench/*.bench.js"],
          ...FAST_IMPORTS,
          isolate: true,
          fileParallelism: false,
          testTimeout: 0,
          hookTimeout: 0,
          ...onDisplaysAt(60),
          sequence: { groupOrder: 2 },
          disableConsoleIntercept: true,
        },
      },
    ].map(({ test }) => ({ test: { ...test, tags: TAGS }, plugins: [TOML_PLUGIN, WAT_PLUGIN] })),
  },
});
