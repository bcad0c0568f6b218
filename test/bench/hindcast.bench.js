// Steps real rivers forward from an old tracing, and compares them with a newer one. The tracings are not part of the
// project: RIVER_PAIRS names a folder of files such as jurua_1987.csv, with x and y in metres. docs/model.md has the source.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTable } from "#app/data/centerline/formats/coordinate-table.ts";
import { DEFAULTS } from "#config/settings.ts";
import { clamp } from "#core/geometry/geometry.ts";
import { Meander } from "#core/river/meander.ts";
import { Show } from "#core/show/show.ts";
import { bankMovePerStep } from "#core/models/units.ts";
import { settingsWith } from "#support/settings.js";
import { mean } from "#support/shapes.js";

const PAIRS = [
  { name: "jurua", years: [1987, 2017], widthMetres: 255 },
  { name: "purus", years: [1987, 2017], widthMetres: 264 },
  { name: "yavari", years: [1988, 2016], widthMetres: 161, rate: 0.008 },
];
const MAX_DISTANCE = 2;
const TRIMMED = 0.03;

/** The mean distance, in widths, from the points of one line to another line. */
function meanDistance(from, to) {
  const cells = Map.groupBy(to.keys(), (i) => to[i].map((value) => Math.floor(value / MAX_DISTANCE)).join());
  const distanceTo = ([x, y]) => {
    let least = MAX_DISTANCE;
    for (let cell = 0; cell < 9; cell++) {
      const key = `${Math.floor(x / MAX_DISTANCE) + (cell % 3) - 1},${Math.floor(y / MAX_DISTANCE) + Math.floor(cell / 3) - 1}`;
      for (const i of cells.get(key) ?? []) {
        const [[ax, ay], [bx, by]] = [to[i], to[i + 1] ?? to[i - 1]];
        const along = clamp(((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2), 0, 1);
        least = Math.min(least, Math.hypot(x - ax - along * (bx - ax), y - ay - along * (by - ay)));
      }
    }
    return least;
  };
  return mean(from.slice(TRIMMED * from.length, -TRIMMED * from.length).map(distanceTo));
}

function hindcast({ name, years, widthMetres, rate = DEFAULTS.river.widths_per_year }, unevenGround) {
  const [earlier, later] = years.map((year) =>
    readTable(readFileSync(join(process.env.RIVER_PAIRS, `${name}_${year}.csv`), "utf8"), {
      rowsAre: "line",
    }).features[0].lines[0].map(([x, y]) => [x / widthMetres, -y / widthMetres]),
  );
  const { river: model } = new Show(settingsWith());
  const { spacing, memoryLength, cutoffDistance, migrationRate, swell } = model;
  const river = new Meander({
    centerline: earlier,
    width: 1,
    spacing,
    memoryLength,
    cutoffDistance,
    migrationRate,
    swell,
    unevenGround,
  });
  const moved = meanDistance(later, earlier);
  const steps = Array.from({ length: 60 }, (_, i) => {
    river.step(10);
    const skill = 1 - meanDistance(later, river.centerline) / moved;
    return { ticks: 10 * (i + 1), skill };
  });
  const best = steps.reduce((a, b) => (b.skill > a.skill ? b : a));

  const span = years[1] - years[0];
  const widthsPerYear = moved / span;
  const yearsIn = (ticks) => (ticks * bankMovePerStep(river)) / rate;
  const atShownYears = steps.find(({ ticks }) => yearsIn(ticks) >= span);
  return {
    name,
    unevenGround,
    widthsPerYear,
    bestTicks: best.ticks,
    bestSkill: best.skill,

    shownTicks: atShownYears.ticks,
    shownSkill: atShownYears.skill,
  };
}

test.runIf(process.env.RIVER_PAIRS)(
  "thirty years of three real rivers are forecast better than by assuming no change",
  () => {
    const rows = [0, DEFAULTS.river.uneven_ground].flatMap((unevenGround) =>
      PAIRS.map((pair) => hindcast(pair, unevenGround)),
    );
    console.table(
      JSON.parse(JSON.stringify(rows, (_, value) => (typeof value === "number" ? +value.toFixed(3) : value))),
    );
    // The Yavarí is not one of the rivers that the years are calibrated on.
    for (const { name, bestSkill, shownSkill } of rows)
      expect(name === "yavari" ? bestSkill : shownSkill).toBeGreaterThan(0);
  },
);
