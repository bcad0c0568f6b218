import { expect, test } from "vitest";
import { AdaptiveResolution } from "#app/wall/displays/adaptive-resolution.ts";

/** The scale at each second on a machine that can draw `power` of the full picture's pixels in time. */
function watch(quality, seconds, power) {
  return Array.from(
    { length: seconds },
    () => (quality.onFrameRate(Math.min(1, power / quality.scale ** 2)), quality.scale),
  );
}

test("quality steps down until frames are on time, seldom tries higher, and returns when it can", () => {
  const quality = new AdaptiveResolution();
  expect(new Set(watch(quality, 100, 0.75))).toEqual(new Set([1]));
  expect(watch(quality, 25, 0.42).at(-1)).toBe(0.65);
  const day = watch(quality, 86_400, 0.42);
  expect(day.filter((scale) => scale === 0.65).length / day.length).toBeGreaterThan(0.99);
  expect(watch(quality, 4000, 1).at(-1)).toBe(1);
});
