import { defineConfig } from "vitest/config";

const ARCHIVE = "test/app/archive/*.test.js";
const ON_A_DISPLAY = { setupFiles: "test/support/display.js", expect: { poll: { timeout: 45_000, interval: 100 } } };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/{app,config,renderer}/**/*.test.js"],
          exclude: [ARCHIVE],
          testTimeout: 120_000,
        },
      },
      // Node 20 has no SQLite. These run in Electron's Node, against the very SQLite that ships.
      { test: { name: "sqlite", include: [ARCHIVE], testTimeout: 120_000 } },
      {
        test: {
          name: "electron",
          include: ["test/e2e/**/*.test.js"],
          // After the others, because they need the cores for drawing.
          sequence: { groupOrder: 1 },
          testTimeout: 180_000,
          hookTimeout: 120_000,
          ...ON_A_DISPLAY,
        },
      },
      {
        test: {
          name: "soak",
          include: ["test/bench/soak.js"],
          testTimeout: 0,
          ...ON_A_DISPLAY,
          disableConsoleIntercept: true,
        },
      },
      {
        test: {
          name: "bench",
          include: ["test/bench/*.bench.js"],
          fileParallelism: false,
          testTimeout: 0,
          hookTimeout: 0,
          ...ON_A_DISPLAY,
          sequence: { groupOrder: 2 },
          disableConsoleIntercept: true,
        },
      },
    ],
  },
});
