import { afterAll, expect, test } from "vitest";
import { liveThrough } from "#support/year.js";

const rows = [];

test.each(["1", "2", "3", "4", "5"])("365 days under a storm of faults, seed %s", async (seed) => {
  const started = performance.now();
  const figures = await liveThrough({ days: 365, seed, faultsPerDay: 1.5, budgetGb: 0.018 });
  rows.push({ ...figures, minutes: (performance.now() - started) / 60_000 });
  expect(figures.partitionsThinned).toBeGreaterThan(0);
  expect(figures.worstMisdatingHours).toBeLessThan(48);
});

afterAll(() => console.table(rows));
