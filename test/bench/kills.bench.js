import { expect, test } from "vitest";
import { killRepeatedly } from "#support/kills.js";

test("100 kills each leave an archive that verifies, and a river that resumes", async () => {
  const lost = await killRepeatedly(100);
  console.log(`The most that one kill lost: ${lost.toFixed(1)} s.`);
  expect(lost).toBeLessThanOrEqual(10);
});
