import { test } from "vitest";
import { expectReal, planformOfShow } from "../support/planform.js";

test("over 30 minutes, five seeds each lie inside the real range on all six figures", () => {
  const rows = ["1", "2", "3", "4", "5"].map((seed) => planformOfShow(seed, 30));
  console.table(
    rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [name, Number(value.toFixed(2))]))),
  );
  for (const row of rows) expectReal(row);
});
