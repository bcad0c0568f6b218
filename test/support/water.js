// Trials of the water, each of which returns what it measured. Tests run a few, and benchmarks run many.
import { pointsToward } from "#core/geometry/geometry.ts";
import { planEarthwork } from "#core/landscape/earthwork-plan.ts";
import { distanceToRiver } from "#core/models/near-river.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { normalFlow, ShallowWater, stableStep } from "#core/water/shallow-water.ts";
import { settingsWith } from "./settings.js";

function basin(columns, rows, cellSize, maxDepth, roughness, heightAt) {
  const water = new ShallowWater(columns, rows, cellSize, stableStep(cellSize, maxDepth));
  water.ground.set(water.ground.map((_, cell) => heightAt(cell % columns, Math.floor(cell / columns))));
  water.setFaces(water.ground.map(() => roughness));
  return water;
}

/** A lake round a dry bump. Returns the greatest flow and change of depth after 2,000 steps. */
export function lakeAtRest() {
  const water = basin(41, 37, 25, 2, 0.03, (x, y) => 3 * Math.exp(-((x - 20) ** 2 + (y - 18) ** 2) / 40));
  const start = water.ground.map((height) => Math.max(0, 2 - height));
  water.depth.set(start);
  for (let step = 0; step < 2000; step++) water.step();
  return {
    flow: Math.max(...water.faces.flatMap(({ flow }) => Array.from(flow, Math.abs))),
    change: Math.max(...start.map((depth, cell) => Math.abs(water.depth[cell] - depth))),
  };
}

/** The depth at which 2 m²/s runs down a slope of 0.001 with an n of 0.03, along one axis. Manning's formula gives 1.469 m. */
export function uniformFlow(axis) {
  const [length, cellSize] = [200, 50];
  const [columns, rows] = axis === 0 ? [length, 1] : [1, length];
  const water = basin(columns, rows, cellSize, 2.5, 0.03, (x, y) => 0.001 * cellSize * (length - x - y));
  const rate = water.stepSeconds / cellSize;
  for (let step = 0; step < 10_000; step++) {
    water.depth[0] += 2 * rate;
    water.step();
    water.depth[length - 1] -= rate * normalFlow(water.depth[length - 1], 0.001, 0.03);
  }
  return water.depth[length / 2];
}

/** The RMS error, in metres, against Hunter's wave on a flat bed after 9,000 s. */
export function huntersWave() {
  const [roughness, speed, cellSize] = [0.01, 0.4, 25];
  const exact = (x, time) => ((7 / 3) * roughness ** 2 * speed ** 2 * Math.max(0, speed * time - x)) ** (3 / 7);
  const water = basin(200, 1, cellSize, 0.9, roughness, () => 0);
  let time = 0;
  for (; time < 9000; time += water.stepSeconds) {
    water.depth[0] = exact(0, time);
    water.step();
  }
  const wet = water.depth.subarray(0, (speed * 9000) / cellSize);
  return Math.sqrt(wet.reduce((sum, depth, i) => sum + (depth - exact(i * cellSize, time)) ** 2, 0) / wet.length);
}

/** A landscape that has had no flood. */
export function grownLandscape(seed, seconds = 90, changes = {}) {
  const simulation = new InProcessShow(settingsWith({ "show.seed": seed, "river.flood_minutes": 0, ...changes }));
  for (let tick = 0; tick < 60 * seconds; tick++) simulation.step();
  return simulation.show.landscape;
}

/** Runs one flood on a copy. `build` can change the copy first. */
export function floodOn(original, returnYears, build = () => {}, onTick = () => {}) {
  const landscape = original.clone();
  const events = [];
  landscape.listener.onEvent = (event) => events.push(event);
  build(landscape);
  landscape.floods.start(returnYears);
  const { grid } = landscape.ground;
  const peaks = new Float32Array(grid.size).fill(-Infinity);
  for (let tick = 0; landscape.isFlooding; tick++) {
    landscape.step({ speed: 1, schedulesFloods: false, rocks: [] });
    onTick(landscape);
    for (let cell = 0; cell < grid.size && tick % 15 === 0; cell++)
      peaks[cell] = Math.max(peaks[cell], landscape.floods.flood.surfaceOf(cell) ?? -Infinity);
  }
  const { entered, left, water } = landscape.floods.flood.flow;
  return {
    landscape,
    events,
    /** The highest that the flood stood in each cell, above the valley's slope. */
    peaks,
    peakAt: (at) => peaks[grid.cellAt(...at)],
    wetShare: peaks.filter(Number.isFinite).length / grid.size,
    volumeError: Math.abs(entered - left - water.volume) / entered,
    breaches: events.filter(({ type, state }) => type === "levee" && state === "broken"),
  };
}

/** The lowest land in the middle of the view that has room for a town and its levee. */
export function lowPlace({ ground, river }) {
  const cells = [...ground.state.height.keys()].filter((cell) => {
    const at = ground.grid.centreOf(cell);
    return cell % 7 === 0 && Math.abs(at[0]) < 35 && ground.heightOf(cell) > -2 && distanceToRiver(river, at) > 4.2;
  });
  return ground.grid.centreOf(cells.toSorted((a, b) => ground.heightOf(a) - ground.heightOf(b))[0]);
}

/** Founds a town, and drops a levee on it. */
export const ringedTown = (at) => (landscape) => {
  landscape.structures.towns.placeGrown(at);
  buildOn(landscape, "levee", [], at);
};

/** Levees along both banks of a quarter of the reach, each tied into the valley's side at its upstream end. */
export function leveesOnBothBanks(landscape) {
  const { channel } = landscape.river;
  const points = channel.points();
  const [first, last] = [points.findLastIndex(([x]) => x < 0), points.findLastIndex(([x]) => x < 25)];
  for (const side of [1, -1]) {
    const bank = points.slice(first, last).map(([x, y], i) => {
      const [leftX, leftY] = channel.normal(first + i);
      return [x + 1.6 * side * leftX, y + 1.6 * side * leftY];
    });
    buildOn(landscape, "levee", [...pointsToward([bank[0][0], -29 * side], bank[0], 0.7), ...bank], bank[0]);
  }
}

/** A point of the river a little upstream of those levees. */
export function aboveLevees({ river: { channel } }) {
  return channel.point(channel.points().findLastIndex(([x]) => x < 0) - 9);
}

export function buildOn(landscape, kind, stroke, at) {
  landscape.structures.build(planEarthwork(landscape, kind, stroke, at), 0);
}
