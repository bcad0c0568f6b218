import fc from "fast-check";
import { expect, test } from "vitest";
import { ShallowWater, stableStep } from "#core/water/shallow-water.ts";
import { huntersWave, lakeAtRest, uniformFlow } from "#support/water.js";

test("a lake at rest stays still", () => {
  const { flow, change } = lakeAtRest();
  expect(Math.max(flow, change)).toBeLessThan(1e-4);
});

test.each([0, 1])("uniform flow along axis %i has Manning's depth", (axis) => {
  expect(Math.abs(uniformFlow(axis) / 1.469 - 1)).toBeLessThan(0.02);
});

test("a wave on a flat bed is Hunter's", () => {
  expect(huntersWave()).toBeLessThan(0.015);
});

test("on any ground, water is neither made nor lost, and no depth is negative", () => {
  const cells = (max) => fc.array(fc.integer({ min: 0, max }), { minLength: 81, maxLength: 81 });
  const side = fc.integer({ min: 1, max: 9 });
  fc.assert(
    fc.property(side, side, cells(8), cells(3), (columns, rows, heights, depths) => {
      const water = new ShallowWater(columns, rows, 100, stableStep(100, 12));
      water.ground.set(heights.slice(0, columns * rows));
      water.depth.set(depths.slice(0, columns * rows));
      water.setFaces(heights.map(() => 0.04));
      const before = water.volume;
      for (let step = 0; step < 200; step++) water.step();
      expect(Math.abs(water.volume - before)).toBeLessThanOrEqual(1e-5 * before);
      expect(Math.min(...water.depth)).toBeGreaterThanOrEqual(0);
    }),
    { seed: 1 },
  );
});
