import { expect } from "vitest";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { median } from "./measures.js";
import { settingsWith } from "./settings.js";
import { distance } from "./shapes.js";

/** The range over eight reaches of Amazon rivers (Sylvester, Durkin and Covault 2019). */
export const REAL = {
  sinuosity: [2.26, 2.59],
  arc: [9, 18.4],
  radius: [2.2, 3.2],
  skew: [-0.38, -0.07],
  deepUpstream: [0.62, 0.84],
  straight: [0.24, 0.52],
};
const STEP = 1 / 4;
const SIGMA = 1 / 2;
const LEAST_TURN = (20 * Math.PI) / 180;

function resampled(line, step) {
  const points = [line[0]];
  for (let i = 1, next = step, along = 0; i < line.length; i++) {
    const length = distance(line[i - 1], line[i]);
    for (; next <= along + length; next += step)
      points.push(
        [0, 1].map((axis) => line[i - 1][axis] + ((next - along) / length) * (line[i][axis] - line[i - 1][axis])),
      );
    along += length;
  }
  return points;
}

function curvaturesOf(points) {
  const headings = points.slice(1).map(([x, y], i) => Math.atan2(y - points[i][1], x - points[i][0]));
  const raw = points.map(
    (_, i) => (((headings[i] - headings[i - 1] + 3 * Math.PI) % (2 * Math.PI)) - Math.PI) / STEP || 0,
  );
  const weights = Array.from({ length: 17 }, (_, k) => Math.exp(-0.5 * (((k - 8) * STEP) / SIGMA) ** 2));
  const total = weights.reduce((sum, weight) => sum + weight);
  return raw.map((_, i) => weights.reduce((sum, weight, k) => sum + weight * (raw[i + k - 8] ?? 0), 0) / total);
}

/** Split at inflections. The slightest bend is merged with its two neighbours until none turns under 20°. */
function bendsOf(curvatures) {
  const bends = [];
  for (const [i, curvature] of curvatures.entries()) {
    if (i === 0 || curvature > 0 !== curvatures[i - 1] > 0) bends.push({ start: i, turn: 0 });
    bends.at(-1).turn += curvature * STEP;
    bends.at(-1).end = i + 1;
  }
  for (;;) {
    const inner = bends.slice(1, -1);
    const slightest = inner.reduce((least, bend) => (Math.abs(bend.turn) < Math.abs(least.turn) ? bend : least), {
      turn: LEAST_TURN,
    });
    const i = bends.indexOf(slightest);
    if (i < 0) return inner;
    bends.splice(i - 1, 3, {
      start: bends[i - 1].start,
      end: bends[i + 1].end,
      turn: bends[i - 1].turn + slightest.turn + bends[i + 1].turn,
    });
  }
}

/** The six planform figures, over the whole bends of one or more centrelines. */
export function planform(lines, width) {
  const [sinuosities, bends, curvaturesSeen] = [[], [], []];
  for (const line of lines) {
    const points = resampled(
      line.map(([x, y]) => [x / width, y / width]),
      STEP,
    );
    const curvatures = curvaturesOf(points);
    sinuosities.push(((points.length - 1) * STEP) / distance(points[0], points.at(-1)));
    curvaturesSeen.push(curvatures.filter((curvature) => Math.abs(curvature) < 1 / 10).length / curvatures.length);
    for (const { start, end } of bendsOf(curvatures)) {
      const sizes = curvatures.slice(start, end).map(Math.abs);
      const [arc, sharpest] = [(end - start) * STEP, Math.max(...sizes)];
      const skew = (2 * (sizes.indexOf(sharpest) + 0.5)) / sizes.length - 1;
      bends.push({ arc, radius: 1 / sharpest, skew, deep: arc > 1.5 * distance(points[start], points[end]) });
    }
  }
  const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
  const typical = (name) => median(bends.map((bend) => bend[name]));
  return {
    sinuosity: mean(sinuosities),
    arc: typical("arc"),
    radius: typical("radius"),
    skew: typical("skew"),
    deepUpstream: mean(bends.filter(({ deep }) => deep).map(({ skew }) => Number(skew < 0))),
    straight: mean(curvaturesSeen),
  };
}

/** The figures of the default show's river in view, sampled every five seconds from its straight start. */
export function planformOfShow(seed, minutes, changes = {}) {
  const simulation = new InProcessShow(settingsWith({ "show.seed": seed, "show.loop_minutes": 0, ...changes }));
  const { river, world } = simulation.show.landscape;
  const lines = Array.from({ length: 12 * minutes }, () => {
    for (let i = 0; i < 300; i++) simulation.step();
    return river.channel.points(...world.visibleRange(river.channel));
  });
  return planform(lines, river.width);
}

export function expectReal(figures) {
  expect(
    Object.entries(REAL)
      .filter(([name, [least, most]]) => !(figures[name] >= least && figures[name] <= most))
      .map(([name]) => [name, figures[name]]),
  ).toEqual([]);
}
