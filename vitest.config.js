import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["test/{app,config,renderer}/**/*.test.js"], testTimeout: 120_000 } },
      {
        test: {
          name: "electron",
          include: ["test/e2e/**/*.test.js"],
          // They share one display, and need the cores for drawing.
          fileParallelism: false,
          sequence: { groupOrder: 1 },
          testTimeout: 180_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 45_000, interval: 100 } },
        },
      },
      {
        test: {
          name: "bench",
          include: ["test/bench/*.bench.js"],
          fileParallelism: false,
          testTimeout: 0,
          hookTimeout: 0,
          sequence: { groupOrder: 2 },
          disableConsoleIntercept: true,
        },
      },
    ],
  },
});
