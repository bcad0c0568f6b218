import { afterAll, test } from "vitest";
import { SHAPES } from "#support/settings.js";
import { expectHealthy, runUnattended } from "#support/unattended.js";

const SEEDS = ["1", "2", "3", "4", "5"];
const rows = [];

test.each(SHAPES.flatMap((show) => SEEDS.map((seed) => [...show, seed])))(
  "an hour of %s at %s, seed %s",
  async (...run) => {
    rows.push(await runUnattended(...run, 60));
    expectHealthy(rows.at(-1));
  },
);

afterAll(() =>
  console.table(
    JSON.parse(JSON.stringify(rows, (_, value) => (typeof value === "number" ? +value.toFixed(3) : value))),
  ),
);
