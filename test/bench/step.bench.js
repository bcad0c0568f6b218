import { Session } from "node:inspector/promises";
import { test } from "vitest";
import { expectAtMost } from "#support/goals.js";
import { median } from "#support/measures.js";
import { directStep } from "#support/oracle.js";
import { mean } from "#support/shapes.js";

// The built library, as its users get it: the test runner's own module wrapping would slow every import.
const { Meander } = await import(/* @vite-ignore */ new URL("../../dist/river/index.js", import.meta.url).href);

/** The first so many points of a river, 1 wide, that is old enough for its cutoffs to balance its growth. */
function grown(count) {
  const river = Meander.line({ from: [0, 0], to: [count / 6, 0], width: 1, seed: 1 });
  river.step(600);
  return river.channel.points(0, count);
}
const LONG = grown(20_000);
/** The same river in ten pieces, so that long and short have the same bends and necks to deal with. */
const PIECES = Array.from({ length: 10 }, (_, i) => LONG.slice(2000 * i, 2000 * (i + 1)));
/** meanderpy's defaults move a river 0.03 widths a step; the library's, a quarter. */
const RATES = [0.03, 0.25];

/** Returns a function that gives the milliseconds for a step, from the same start each time. */
function stepper(centerline, migrationRate) {
  const river = new Meander({ centerline, width: 1, migrationRate });
  const start = river.save();
  return () => {
    river.restore(start);
    const began = performance.now();
    river.step(30);
    return (performance.now() - began) / 30;
  };
}

test.each(RATES)(
  "at a rate of %d, a step's cost against the direct algorithm's, and against its own at ten times the points",
  (rate) => {
    const [small, large] = [PIECES.map((run) => stepper(run, rate)), stepper(LONG, rate)];
    const rounds = Array.from({ length: 40 }, () => {
      const began = performance.now();
      directStep(PIECES[4], rate);
      return { direct: performance.now() - began, small: mean(small.map((step) => step())), large: large() };
    }).slice(10);
    const figures = {
      stepMicroseconds: 1000 * median(rounds.map((round) => round.small)),
      timesFasterThanDirect: median(rounds.map((round) => round.direct / round.small)),
      perPointAt20000: median(rounds.map((round) => round.large / 10 / round.small)),
    };
    console.table(figures);
    expectAtMost("The cost of a point at 20,000", figures.perPointAt20000, { goal: 1.2, guard: 1.45 });
  },
);

test("between cutoffs, a step allocates no more for a long river than for a short one", async () => {
  const session = new Session();
  session.connect();
  const bytesPerStep = async (centerline) => {
    const river = new Meander({
      centerline,
      width: 1,
      migrationRate: 0.0005,
      cutoffDistance: 0.5,
      unevenGround: 0.5,
      swell: 0.3,
    });
    river.step(1500);
    await session.post("HeapProfiler.startSampling", {
      samplingInterval: 256,
      includeObjectsCollectedByMajorGC: true,
      includeObjectsCollectedByMinorGC: true,
    });
    river.step(1000);
    const total = (node) => node.children.reduce((sum, child) => sum + total(child), node.selfSize);
    return total((await session.post("HeapProfiler.stopSampling")).profile.head) / 1000;
  };
  const figures = { bytesAt20000: await bytesPerStep(LONG), bytesAt2000: await bytesPerStep(PIECES[4]) };
  console.table(figures);
  expectAtMost("More bytes at 20,000", figures.bytesAt20000 - figures.bytesAt2000, { goal: 256, guard: 700 });
});
