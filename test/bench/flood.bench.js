// The comparison with Landlab needs LANDLAB_PYTHON: a Python that has conda-forge's `landlab`.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withSetting } from "#config/edit-settings.ts";
import { VALLEY_SLOPE } from "#core/ground/heights.ts";
import { MIN_DEPTH } from "#core/water/flood.ts";
import { inflowAt } from "#core/water/hydrograph.ts";
import { STEP_SECONDS, ValleyFlow } from "#core/water/valley-flow.ts";
import { median } from "#support/measures.js";
import { mean } from "#support/shapes.js";
import {
  aboveLevees,
  floodOn,
  grownLandscape,
  huntersWave,
  lakeAtRest,
  leveesOnBothBanks,
  lowPlace,
  ringedTown,
  uniformFlow,
} from "#support/water.js";

test("the three cases that have exact answers", () => {
  const figures = {
    lakeFlow: lakeAtRest().flow,
    uniformFlowError: Math.abs(uniformFlow(0) / 1.469 - 1),
    huntersWaveMm: 1000 * huntersWave(),
  };
  console.table(figures);
  expect([figures.lakeFlow < 1e-4, figures.uniformFlowError < 0.02, figures.huntersWaveMm < 15]).toEqual([
    true,
    true,
    true,
  ]);
});

test("over 16 seeds, water is conserved, levees protect and confine, and a larger flood is never shallower", () => {
  const rows = Array.from({ length: 16 }, (_, i) => {
    const landscape = grownLandscape(String(i + 1));
    // A chute would make the two floods of a pair run over different rivers.
    landscape.settings = withSetting(landscape.settings, "river.chute_length", 0);
    const [place, above] = [lowPlace(landscape), aboveLevees(landscape)];
    const sizes = [3, 30, 1000].map((years) => floodOn(landscape, years));
    const [ringed, confined] = [ringedTown(place), leveesOnBothBanks].map((build) => floodOn(landscape, 30, build));
    const shallower = (smaller, larger) => smaller.peaks.filter((peak, cell) => larger.peaks[cell] < peak).length;
    return {
      volumeError: Math.max(...[...sizes, ringed, confined].map(({ volumeError }) => volumeError)),
      wetWithoutRing: Number.isFinite(sizes[1].peakAt(place)),
      wetInRing: Number.isFinite(ringed.peakAt(place)),
      ringBreaches: ringed.breaches.length,
      riseUpstream: confined.peakAt(above) - sizes[1].peakAt(above),
      shallowerCells: shallower(sizes[0], sizes[1]) + shallower(sizes[1], sizes[2]),
      wetShares: sizes.map(({ wetShare }) => wetShare.toFixed(2)).join(" "),
    };
  });
  console.table(rows);
  const isRight = (row) =>
    row.volumeError < 0.001 &&
    (!row.wetInRing || row.ringBreaches > 0) &&
    row.riseUpstream > 0 &&
    row.shallowerCells === 0;
  expect(rows.filter((row) => !isRight(row))).toEqual([]);
  expect(rows.filter(({ wetWithoutRing, wetInRing }) => wetWithoutRing && !wetInRing).length).toBeGreaterThan(8);
});

const STEPS_PER_INFLOW = 68;

/** Some hours of a 50-year flood: what Landlab needs to repeat it, each cell's greatest depth, and the cost. */
function ownFlood({ ground, river, structures }, hours) {
  const flow = new ValleyFlow(ground, river.channel);
  flow.setObstacles(structures.earthworks.obstacles);
  const { columns, rows, cellSize, depth, ground: bed } = flow.water;
  const secondsPerInflow = STEPS_PER_INFLOW * STEP_SECONDS;
  const arrays = { ground: [...bed], depth: [...depth], roughness: [...flow.roughness], inflows: [] };
  let peaks = depth.slice();
  let milliseconds = 0;
  for (let time = 0; time < 3600 * hours; time += secondsPerInflow) {
    const inflow = inflowAt(time / 3600, 50, 1);
    arrays.inflows.push(flow.inletFlows(inflow));
    const began = performance.now();
    flow.advance(inflow, STEPS_PER_INFLOW);
    milliseconds += performance.now() - began;
    peaks = peaks.map((peak, cell) => Math.max(peak, depth[cell]));
  }
  const nanoseconds = (1e6 * milliseconds) / (arrays.inflows.length * STEPS_PER_INFLOW * depth.length);
  const timing = { stepSeconds: STEP_SECONDS, stepsPerInflow: STEPS_PER_INFLOW };
  return { job: { ...arrays, ...timing, columns, rows, cellSize, slope: VALLEY_SLOPE }, peaks, nanoseconds };
}

/** The scheme as Bates gives it. It differs from Landlab's defaults in one weight, so it costs the same. */
const PLAIN_SCHEME = { theta: 1 };
/** The default blends each flow with its neighbours'. That drains dry banks and blows up, unless flows are limited. */
const BLENDED_SCHEME = { steep_slopes: true };

function inLandlab(job, options) {
  const script = join(import.meta.dirname, "landlab-flood.py");
  const input = JSON.stringify({ ...job, options });
  return JSON.parse(execFileSync(process.env.LANDLAB_PYTHON, ["-W", "ignore", script], { input }));
}

/** Depths are compared on land alone, since the deep channel would flatter them. */
function agreement({ job, peaks }, theirs) {
  const isWet = (cell) => [peaks, theirs.peaks].map((depths) => depths[cell] >= MIN_DEPTH);
  const land = [...peaks.keys()].filter((cell) => job.depth[cell] === 0);
  const inEither = land.filter((cell) => isWet(cell).includes(true));
  const inBoth = land.filter((cell) => !isWet(cell).includes(false));
  const difference = mean(inEither.map((cell) => Math.abs(peaks[cell] - theirs.peaks[cell])));
  return {
    overlap: inBoth.length / inEither.length,
    depthError: difference / mean(inEither.map((cell) => theirs.peaks[cell])),
  };
}

test.runIf(process.env.LANDLAB_PYTHON)("Landlab floods the same land as deeply", () => {
  const own = ownFlood(grownLandscape("1"), 45);
  const [plain, blended] = [PLAIN_SCHEME, BLENDED_SCHEME].map((options) => agreement(own, inLandlab(own.job, options)));
  console.table({ plain, blended });
  expect([plain.overlap >= 0.9, plain.depthError <= 0.1]).toEqual([true, true]);
});

test.runIf(process.env.LANDLAB_PYTHON)("a cell and a step, beside Landlab", () => {
  const landscape = grownLandscape("1");
  const rounds = Array.from({ length: 5 }, () => {
    const { job, nanoseconds } = ownFlood(landscape, 45);
    // Landlab's cost does not depend on how much is wet, so its first hours will do.
    const { peaks, nanoseconds: theirs } = inLandlab({ ...job, inflows: job.inflows.slice(0, 12) }, PLAIN_SCHEME);
    // A run that has blown up skips its steps, and would seem fast.
    expect(Math.min(...peaks)).toBeGreaterThanOrEqual(0);
    return { nanoseconds, theirs, ratio: theirs / nanoseconds };
  });
  console.table(rounds);
  expect(median(rounds.map(({ ratio }) => ratio))).toBeGreaterThanOrEqual(30);
});
