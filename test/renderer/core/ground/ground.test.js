import fc from "fast-check";
import { expect, test } from "vitest";
import { moved } from "#core/geometry/polyline.ts";
import { Grid } from "#core/ground/grid.ts";
import { Ground } from "#core/ground/ground.ts";
import { LOW_WATER } from "#core/ground/heights.ts";
import { groundOf } from "#core/ground/keyframe.ts";
import { GroundFiller } from "#core/history/ground-from-lines.ts";
import { distanceToRiver } from "#core/models/near-river.ts";
import { ribbonPath } from "#core/models/ribbon.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { settingsWith } from "#support/settings.js";
import { trace } from "#support/shapes.js";
import { grownLandscape } from "#support/water.js";

const average = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const LANDSCAPE = grownLandscape("1", 150);

test("young land is low, and banks stand above the land behind them", () => {
  const { ground, river } = LANDSCAPE;
  const cells = [...ground.state.height.keys()].filter((cell) => ground.valley.sides[cell] === 0);
  const aboveFloor = (chosen) => average(chosen.map((cell) => ground.heightOf(cell) - ground.valley.floor[cell]));
  expect(aboveFloor(cells.filter((cell) => ground.ageOf(cell) < 20))).toBeLessThan(-1.5);
  const untouched = cells.filter((cell) => ground.ageOf(cell) === Infinity);
  const between = (near, far) =>
    untouched.filter((cell) => {
      const away = distanceToRiver(river, ground.grid.centreOf(cell));
      return away > near && away < far;
    });
  expect(aboveFloor(between(1, 1.8)) - aboveFloor(between(5, 7))).toBeGreaterThan(0.5);
});

test("a lake is a hollow with water in it, which fills first at its ends, and stays a little low", () => {
  const ground = Ground.untouched(16 / 9, 1);
  const river = ribbonPath(trace(400, (t) => [130 * t - 65, 0]));
  const loop = trace(90, (t) => [5 * Math.cos(Math.PI * t), 1 + 9 * Math.sin(Math.PI * t)]);
  ground.addLake(ribbonPath(loop));
  const wetPoints = () => [...loop.keys()].filter((i) => ground.heightOf(ground.grid.cellAt(...loop[i])) < LOW_WATER);
  const wait = (seconds) => Array.from({ length: seconds / 2 }, () => ground.settleMud(river, 2));
  const first = wetPoints();
  wait(60);
  const later = wetPoints();
  expect([first.length > 55, later[0] > first[0] + 5, later.at(-1) < first.at(-1) - 5]).toEqual([true, true, true]);
  expect(later).toContain(45);
  wait(900);
  const middle = ground.grid.cellAt(...loop[45]);
  expect([wetPoints(), ground.heightOf(middle) < ground.valley.floor[middle] - 0.4]).toEqual([[], true]);
});

test("heights stay bounded, however long a river lies still and however many floods there are", () => {
  const ground = Ground.untouched(16 / 9, 1);
  const river = ribbonPath(trace(400, (t) => [130 * t - 65, 20 * Math.sin(9 * t)]));
  const deep = ground.valley.floor.map(() => 10);
  for (let flood = 0; flood < 400; flood++) {
    ground.settleMud(river, 4);
    ground.addSilt(deep);
  }
  const { floor, sides } = ground.valley;
  expect(Math.max(...floor.map((level, cell) => ground.heightOf(cell) - level - sides[cell]))).toBeLessThan(2.5);
});

test("no water can pass the faces of a closed line", () => {
  const grid = new Grid(16 / 9);
  const radius = fc.double({ min: 1, max: 9, noNaN: true });
  const offset = fc.double({ min: -5, max: 5, noNaN: true });
  fc.assert(
    fc.property(fc.array(radius, { minLength: 5, maxLength: 30 }), offset, offset, (radii, x, y) => {
      const ring = radii.map((length, i) => moved([x, y], (2 * Math.PI * i) / radii.length, length));
      const walls = new Set();
      for (const [i, point] of ring.entries())
        grid.facesCrossed(ring.at(i - 1), point, (axis, cell) => walls.add(2 * cell + axis));
      const reached = new Set([grid.cellAt(x, y)]);
      for (const cell of reached)
        for (const [axis, step] of [1, grid.columns].entries()) {
          if (!walls.has(2 * cell + axis) && reached.size < 3000) reached.add(cell + step);
          if (!walls.has(2 * (cell - step) + axis) && reached.size < 3000) reached.add(cell - step);
        }
      expect(reached.size).toBeLessThan(1200);
    }),
    { seed: 1 },
  );
});

test("the ground that is rebuilt from a history's lines is close to the one that made them", () => {
  const simulation = new InProcessShow(settingsWith({ "river.flood_minutes": 0 }));
  for (let tick = 0; tick < 60 * 100; tick++) simulation.step();
  const { history, landscape } = simulation.show;
  const filler = new GroundFiller();
  const keyframes = [...filler.fill(history.linesBetween(0)), ...filler.catchUp()].filter(
    ({ kind }) => kind === "ground",
  );
  const rebuilt = groundOf(keyframes.at(-1));
  const crossed = [...rebuilt.state.height.keys()].filter((cell) => {
    return Math.abs(rebuilt.grid.centreOf(cell)[0]) < 50 && landscape.ground.ageOf(cell) < 100;
  });
  expect([keyframes.length, crossed.length > 2000]).toEqual([2, true]);
  expect(
    average(crossed.map((cell) => Math.abs(rebuilt.heightOf(cell) - landscape.ground.heightOf(cell)))),
  ).toBeLessThan(0.3);
});
