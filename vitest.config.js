import { defineConfig } from "vitest/config";

const ARCHIVE = "test/app/archive/*.test.js";
const PATIENCE = { poll: { timeout: 45_000, interval: 100 } };

export default defineConfig({
  test: {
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
          // They share one display, and need the cores for drawing.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 180_000,
          hookTimeout: 120_000,
          expect: PATIENCE,
        },
      },
      {
        test: {
          name: "soak",
          include: ["test/bench/soak.js"],
          testTimeout: 0,
          expect: PATIENCE,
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
          expect: PATIENCE,
          sequence: { groupOrder: 2 },
          disableConsoleIntercept: true,
        },
      },
    ],
  },
});
