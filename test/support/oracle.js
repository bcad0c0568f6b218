// The source rules done the direct way, with plain arrays and every pair tried: slow, and easy to check by eye.
import { distance } from "./shapes.js";

const arcOf = (line) =>
  line.reduce((arc, point, i) => (arc.push(i ? arc[i - 1] + distance(line[i - 1], point) : 0), arc), []);

function turnsOf(line) {
  return line.map(([x, y], i) => {
    if (i === 0 || i === line.length - 1) return 0;
    const [inX, inY, outX, outY] = [x - line[i - 1][0], y - line[i - 1][1], line[i + 1][0] - x, line[i + 1][1] - y];
    return Math.atan2(inX * outY - inY * outX, inX * outX + inY * outY);
  });
}

function drifted(line, driftAt) {
  return line.map(([x, y], i) => {
    const [before, after] = [line[Math.max(i - 1, 0)], line[Math.min(i + 1, line.length - 1)]];
    const scale = driftAt(i) / distance(before, after);
    return [x + scale * (after[1] - before[1]), y - scale * (after[0] - before[0])];
  });
}

function respaced(line, spacing, pinned) {
  const arc = arcOf(line);
  const length = arc.at(-pinned) - arc[pinned - 1];
  const segments = Math.round(length / spacing);
  const free = Array.from({ length: segments - 1 }, (_, k) => {
    const along = arc[pinned - 1] + ((k + 1) * length) / segments;
    const i = Math.min(
      arc.findLastIndex((one) => one <= along),
      line.length - 2,
    );
    // The cubic through the four nearest points.
    const near = [i - 1, i, i + 1, i + 2].filter((index) => line[index]);
    const weight = (a) =>
      near.reduce((product, b) => (a === b ? product : (product * (along - arc[b])) / (arc[a] - arc[b])), 1);
    return [0, 1].map((axis) => near.reduce((sum, index) => sum + weight(index) * line[index][axis], 0));
  });
  return [...line.slice(0, pinned), ...free, ...line.slice(-pinned)];
}

/** One step of the upstream law at a width of 1. Returns the new line, and where a loop was cut off. */
export function directStep(line, rate, { memory = 1.5, spacing = 0.25, cutoff = 2, pinned = 3 } = {}) {
  const step = arcOf(line).at(-1) / (line.length - 1);
  const curvatures = turnsOf(line).map((turn) => turn / step);
  const shares = line.map((_, back) => Math.exp((-back * step) / memory) * (1 - Math.exp(-step / memory)));
  const moved = drifted(line, (i) => {
    if (i < pinned || i >= line.length - pinned) return 0;
    let upstream = 0;
    // Each segment upstream has its mean curvature, and its exact share of the exponential.
    for (let j = i; j > 0; j--) upstream += ((curvatures[j] + curvatures[j - 1]) / 2) * shares[i - j];
    return Math.max(-step / 2, Math.min(step / 2, rate * (-curvatures[i] + 2.5 * upstream)));
  });
  let [neck, narrowest] = [undefined, cutoff];
  for (let i = 0; i < moved.length; i++) {
    for (let j = i + Math.ceil((4 * cutoff) / step); j < moved.length; j++) {
      const gap = Math.sqrt((moved[i][0] - moved[j][0]) ** 2 + (moved[i][1] - moved[j][1]) ** 2);
      if (gap < narrowest) [neck, narrowest] = [[i, j], gap];
    }
  }
  return {
    line: respaced(neck ? moved.toSpliced(neck[0] + 1, neck[1] - neck[0] - 1) : moved, spacing, pinned),
    cut: neck && moved[neck[0]],
  };
}

/** The local law's drift at each point that is well clear of the ends, at a rate of 1 and with no noise. */
export function directLocalDrift(line) {
  const average = (values, i, radius, weight) => {
    const near = Array.from({ length: 2 * radius + 1 }, (_, k) => k - radius).filter((k) => i + k in values);
    const sum = (of) => near.reduce((total, k) => total + of(k), 0);
    return sum((k) => weight(k) * values[i + k]) / sum(weight);
  };
  const axes = [0, 1].map((axis) => line.map((point) => point[axis]));
  const turns = turnsOf(line.map((_, i) => axes.map((axis) => average(axis, i, 12, (k) => Math.exp(-(k * k) / 50)))));
  return turns
    .map((turn, i) => turn - average(turns, i, 200, (k) => (21 / 22) ** Math.abs(k)))
    .map((turn) => turn / (1 + 5 * Math.abs(turn)));
}
