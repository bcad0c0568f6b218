import { test } from "vitest";
import { expectPrompt, longestWaits } from "#support/arrivals.js";

test("whoever arrives at a table at any moment of a day meets an invitation, a cutoff and the idea within 90 s", () => {
  const waits = longestWaits(24 * 60);
  console.table(waits);
  expectPrompt(waits);
});
