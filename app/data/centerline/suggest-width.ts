// Bends are in proportion to a river's width, so their size suggests it.

import { distance, type Point, pointBetween } from "#core/geometry/geometry.ts";
import type { Ruler } from "./measure.ts";

/** The length of a typical bend, as found below, in widths. It is fitted to six Amazon reaches of known width. */
const BEND_LENGTH = 25;
const MAX_DOUBLINGS = 15;
/** A line that loses less of its length than this at every scale has no bends. */
const MIN_LOSS = 0.02;

/** Evenly spaced points along a line, in metres. */
function samplesOf(line: Point[], ruler: Ruler, distances: number[], count: number): Point[] {
  let [x, y] = [0, 0];
  const inMetres = line.map((point, i): Point => {
    const [east, north] = ruler.offset(line[Math.max(0, i - 1)], point);
    return [(x += east), (y += north)];
  });
  let i = 1;
  return Array.from({ length: count }, (_, k) => {
    const along = (k * distances.at(-1)!) / count;
    while (distances[i] <= along) i++;
    return pointBetween(inMetres[i - 1], inMetres[i], (along - distances[i - 1]) / (distances[i] - distances[i - 1]));
  });
}

function meanChord(samples: Point[], span: number): number {
  let sum = 0;
  for (let i = span; i < samples.length; i++) sum += distance(samples[i - span], samples[i]);
  return sum / (samples.length - span);
}

/**
 * In metres, or 0 if the line has no whole bend. The line is measured in steps that double in length. It seems to
 * shorten most when the steps begin to cut across its bends.
 */
export function suggestWidth(line: Point[], ruler: Ruler): number {
  const distances = ruler.distancesAlong(line);
  // A line of few points has no bends finer than this shows.
  const doublings = Math.min(MAX_DOUBLINGS, Math.ceil(Math.log2(8 * line.length)));
  const samples = samplesOf(line, ruler, distances, 2 ** doublings);
  const chords = Array.from({ length: doublings }, (_, i) => meanChord(samples, 2 ** i));
  const losses = chords.slice(1).map((chord, i) => Math.log((2 * chords[i]) / chord));
  // The first clear peak is the river's. A later one is the winding of its valley.
  const clear = Math.max(MIN_LOSS, Math.max(...losses) / 2);
  const peak = losses.findIndex((loss, i) => loss >= clear && loss > losses[i - 1] && loss >= losses[i + 1]);
  if (peak < 0) return 0;
  const [before, at, after] = losses.slice(peak - 1);
  // The top of a parabola through the three.
  const top = peak + 0.5 + (before - after) / (2 * (before - 2 * at + after));
  return Number(((2 ** (top - doublings) * distances.at(-1)!) / BEND_LENGTH).toPrecision(2));
}
