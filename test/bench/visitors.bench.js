import { expect, test } from "vitest";
import { cutNeck, groupTaps, pull, standBy, townLife, wildFingers } from "#support/visitors.js";

const SEEDS = Array.from({ length: 16 }, (_, i) => String(i + 1));

/** Prints the least, the median and the most of each figure, and returns them. */
function overSeeds(title, scenario) {
  const runs = SEEDS.map(scenario);
  const figures = Object.keys(runs[0]).map((name) => {
    const sorted = runs.map((run) => run[name]).toSorted((a, b) => a - b);
    return [name, { least: sorted[0], median: sorted[SEEDS.length / 2], most: sorted.at(-1) }];
  });
  console.log(title);
  console.table(Object.fromEntries(figures));
  return Object.fromEntries(figures);
}

test("a pull", () => {
  const { gap, gapWhileHeld, radius } = overSeeds("A pull of 8 widths in 1 s", pull);
  expect(Math.max(gap.most, gapWhileHeld.most)).toBeLessThan(2);
  expect(radius.least).toBeGreaterThan(1);
});

test.each(["across", "along"])("a stroke %s a neck", (direction) => {
  const figures = overSeeds(`A stroke ${direction} a neck`, (seed) => cutNeck(seed, direction));
  expect(figures.secondsToCut.most).toBeLessThan(1.5);
  expect(figures.secondsToName.most).toBeLessThan(1);
  expect(figures.staleLines.most).toBe(0);
});

test("twenty wild fingers", () => {
  const { sinuosity, outside, unnamed } = overSeeds("30 s after twenty wild fingers", wildFingers);
  expect([sinuosity.least > 1.3, sinuosity.most < 4, outside.most, unnamed.most]).toEqual([true, true, 0, 0]);
});

test("a group's taps", () => {
  const { colours, largestShare } = overSeeds("Forty taps", groupTaps);
  expect(colours.least).toBeGreaterThanOrEqual(4);
  expect(largestShare.most).toBeLessThan(0.5);
});

test("standing by", () => {
  const { uninvited, idea } = overSeeds("Standing by after a tap", standBy);
  expect(uninvited.most).toBeLessThanOrEqual(10);
  expect(idea.most).toBeLessThanOrEqual(90);
});

test("stone lengthens a threatened town's life", () => {
  const figures = overSeeds("A town's life in river years", (seed) => {
    const [bare, sheltered] = [false, true].map((stone) => townLife(seed, { stone }).years);
    return { bare, sheltered, gain: sheltered - bare };
  });
  expect(figures.sheltered.median).toBeGreaterThan(2 * figures.bare.median);
  expect(figures.gain.median).toBeGreaterThan(100);
});
