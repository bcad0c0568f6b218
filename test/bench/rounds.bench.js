import { expect, test } from "vitest";
import { onlyTaps, playLake, playRound } from "#support/players.js";

const SEEDS = Array.from({ length: 16 }, (_, i) => String(i + 1));
const KINDS = { "keep-town": 4.5, "keep-dry": 9 };

/** Prints and returns how many of the seeds are won. */
function wins(title, playOn) {
  const games = SEEDS.map(playOn);
  const count = games.filter(({ ending }) => ending.state === "won").length;
  console.log(`${title}: ${count} of ${SEEDS.length} won`);
  expect(Math.max(...games.map(({ secondsToTell }) => secondsToTell))).toBeLessThan(1);
  return count;
}

test("someone who only taps", () => {
  const visits = SEEDS.map(onlyTaps);
  const slowest = Math.max(...visits.map(({ secondsToOffer }) => secondsToOffer));
  const states = visits.flatMap((visit) => visit.states);
  console.log(`Only tapping: an offer within ${slowest} s, and ${states.length} endings`);
  expect([slowest < 20, new Set(states)]).toEqual([true, new Set(["lost"])]);
  expect(Math.max(...visits.map(({ secondsToTell }) => secondsToTell))).toBeLessThan(1);
});

test.each(Object.entries(KINDS))("%s, with nothing built and with sensible works", (kind, away) => {
  expect(wins(`${kind}, nothing`, (seed) => playRound(seed, away, []))).toBe(0);
  const sensible = wins(`${kind}, stone and a levee`, (seed) => playRound(seed, away, ["stone", "levee"]));
  expect(sensible / SEEDS.length).toBeGreaterThanOrEqual(0.8);
});

test("no single tool wins every kind", () => {
  expect(wins("make-lake, dig", (seed) => playLake(seed, "dig")) / SEEDS.length).toBeGreaterThanOrEqual(0.8);
  expect(wins("keep-town, levee", (seed) => playRound(seed, KINDS["keep-town"], ["levee"]))).toBeLessThan(8);
  for (const tool of ["stone", "trees", "dig"])
    expect(wins(`keep-dry, ${tool}`, (seed) => playRound(seed, KINDS["keep-dry"], [tool]))).toBeLessThan(8);
});
