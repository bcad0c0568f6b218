// Fits real rivers to their past, runs them forward, and compares them with what came. The tracings are not part of the
// project: RIVERS names a folder with pairs/jurua_1987.csv and the like, and files/mamore_1986-2003.zip. docs/model.md has the source.
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRiver } from "#app/data/centerline/read-river.ts";
import { requestFor } from "#app/data/centerline/request.ts";
import { DEFAULTS } from "#config/settings.ts";
import { expectAtLeast } from "#support/goals.js";
import { hindcast } from "#support/hindcast.js";
import { mean } from "#support/shapes.js";

const PAIRS = { jurua: [1987, 2017, 255], purus: [1987, 2017, 264], yavari: [1988, 2016, 161] };

/** Every dated course of a river, oldest first. */
async function coursesOf(settings) {
  const { river, errors } = await readRiver(
    requestFor({ ...DEFAULTS.river, ...settings }, () => process.env.RIVERS, ""),
  );
  expect(errors).toEqual([]);
  return [...river.map.earlier, { year: river.map.year, course: river.course }];
}

function expectHonest(rows) {
  console.table(
    rows.map((row) =>
      JSON.parse(JSON.stringify(row, (_, value) => (typeof value === "number" ? +value.toFixed(3) : value))),
    ),
  );
  for (const { name, skill, held } of rows) {
    expect.soft(skill, name).toBeGreaterThan(0);
    expect.soft(Math.abs(held - 0.8), name).toBeLessThanOrEqual(0.1);
  }
}

test.runIf(process.env.RIVERS)("ten years of the Mamoré, fitted to the years before", async () => {
  const courses = await coursesOf({ centerline: join("files", "mamore_1986-2003.zip"), width_m: 300 });
  const rows = [1989, 1990, 1991, 1993].map((year) => ({
    name: `mamore ${year}`,
    ...hindcast(courses, year, year + 10),
  }));
  expectHonest(rows);
  expectAtLeast("Skill", mean(rows.map(({ skill }) => skill)), { goal: 0.3, guard: 0.23 });
});

test.runIf(process.env.RIVERS)("thirty years of three rivers with no known past", async () => {
  const rows = [];
  for (const [name, [from, to, width_m]] of Object.entries(PAIRS)) {
    const file = (year) => join("pairs", `${name}_${year}.csv`);
    const courses = await coursesOf({
      centerline: file(to),
      year: to,
      width_m,
      earlier: [{ file: file(from), year: from }],
    });
    rows.push({ name, ...hindcast(courses, from, to) });
  }
  expectHonest(rows);
});
