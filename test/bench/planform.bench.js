import { expect, test } from "vitest";
import { expectReal, planformOfShow, REAL } from "#support/planform.js";

const ADDED = ["uneven_ground", "recapture", "clay_plugs", "flood_minutes", "chute_length", "swell"];

function print(rows) {
  console.table(
    rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, Number(value.toFixed(2))]))),
  );
}

test("over 30 minutes, five seeds each lie inside the real range on all six figures", () => {
  const rows = ["1", "2", "3", "4", "5"].map((seed) => planformOfShow(seed, 30));
  print(rows);
  for (const row of rows) expectReal(row);
});

test("without the added physics, the river is too sinuous", () => {
  const row = planformOfShow("1", 30, Object.fromEntries(ADDED.map((name) => [`river.${name}`, 0])));
  print([row]);
  expect(row.sinuosity).toBeGreaterThan(REAL.sinuosity[1]);
});
