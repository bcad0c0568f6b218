import { expect, test } from "vitest";
import { expectReal, planformOfShow, REAL } from "#support/planform.js";
import { mean } from "#support/shapes.js";

const ADDED = ["uneven_ground", "recapture", "clay_plugs", "flood_minutes", "chute_length", "swell"];

function print(rows) {
  console.table(
    rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, Number(value.toFixed(2))]))),
  );
}

test("over 30 minutes, the mean of ten seeds lies inside the real range, with sinuosity in its middle half", () => {
  const rows = Array.from({ length: 10 }, (_, i) => planformOfShow(String(i + 1), 30));
  const means = Object.fromEntries(Object.keys(REAL).map((name) => [name, mean(rows.map((row) => row[name]))]));
  print([...rows, means]);
  expectReal(means);
  const [least, most] = REAL.sinuosity;
  expect(Math.abs(means.sinuosity - (least + most) / 2)).toBeLessThan((most - least) / 4);
});

test("without the added physics, the river is too sinuous", () => {
  const row = planformOfShow("1", 30, Object.fromEntries(ADDED.map((name) => [`river.${name}`, 0])));
  print([row]);
  expect(row.sinuosity).toBeGreaterThan(REAL.sinuosity[1]);
});
