import { expect, test } from "vitest";
import { expectAtMost } from "#support/goals.js";
import { watchFilm } from "#support/programme.js";

test.each([
  [16, 9],
  [9, 16],
  [32, 9],
])("the film on 16 seeds, at %i:%i", (width, height) => {
  const films = Array.from({ length: 16 }, (_, i) => watchFilm(`film ${i + 1}`, width / height));
  const most = (name) => Math.max(...films.map((film) => film[name]));
  const found = {
    promisesKept: films.filter(({ keptPromise }) => keptPromise).length,
    secondsWithoutRiver: most("secondsWithoutRiver"),
    secondsCovered: most("secondsCovered"),
    discomfort: most("discomfort"),
  };
  console.table(found);
  expect.soft(found.promisesKept).toBeGreaterThanOrEqual(15);
  expect.soft(found.discomfort).toBeLessThanOrEqual(1);
  expect.soft(found.secondsWithoutRiver).toBe(0);
  expectAtMost("Seconds with a caption over its subject", found.secondsCovered, {
    goal: 0,
    guard: height > width ? 3 : 0,
  });
});
