import { test } from "vitest";
import { longestWaits } from "#support/arrivals.js";
import { expectAtMost } from "#support/goals.js";

test("whoever arrives at a table at any moment of a day meets an invitation, a cutoff and the idea within 90 s", () => {
  const waits = longestWaits(24 * 60);
  console.table(waits);
  for (const [name, guard] of Object.entries({ invitation: 90, idea: 90, cutoff: 105 }))
    expectAtMost(`Seconds to the ${name}`, waits[name], { goal: 90, guard });
});
