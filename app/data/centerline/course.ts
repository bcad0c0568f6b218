// From a river's line on a map to the course that the show starts from.

import { UserError } from "#config/user-error.ts";
import { clamp, type Point } from "#core/geometry/geometry.ts";
import { Channel } from "#core/river/channel.ts";
import { Resampler } from "#core/river/resample.ts";
import { formatMetres, type Ruler } from "./measure.ts";
import { WHERE_TO_GET_ONE } from "./pieces.ts";

/** The lengths below are in widths. The ends of a course must be this far apart. */
export const MIN_CHORD = 25;
/** More than the longest world shows. */
const MAX_KEPT_LENGTH = 1500;
/** The chosen reach stays this far from each end of the river, so that it can fill a usual view. */
const HALF_VIEW = 140;
const SPACING = 0.5;
const CENTER = {
  /** From one end of a usual view to the other, in a straight line. */
  viewChord: 108,
  step: 4,
  /** Any further from the river, and `river.center` is taken for a mistake. */
  maxMetres: 50_000,
};

/** The line is one that the show cannot start from. `fault` is the reason in brief, for a list of rivers. */
export class UnusableLineError extends UserError {
  constructor(
    readonly fault: string,
    details: string,
  ) {
    super(`it is ${fault}: ${details}. ${WHERE_TO_GET_ONE}`);
  }
}

/** The part of a line whose middle is the chosen reach. `center` takes the place of `reach`. */
export function cutReach(line: Point[], ruler: Ruler, width: number, reach: number, center?: Point): Point[] {
  const distances = ruler.distancesAlong(line);
  const total = distances.at(-1)!;
  const margin = Math.min(HALF_VIEW * width, total / 2);
  const at = (along: number): Point => ruler.pointAlong(line, distances, along);
  const halfAround = (along: number): number => clamp(Math.min(along, total - along), 0, (MAX_KEPT_LENGTH * width) / 2);
  const chordAround = (along: number): number =>
    ruler.metres(at(along - halfAround(along)), at(along + halfAround(along))) / width;

  let middle = margin + reach * (total - 2 * margin);
  if (center) {
    const { index, metres } = ruler.nearest(line, center);
    if (metres > CENTER.maxMetres)
      throw new UserError(
        `river.center is ${formatMetres(metres)} from the river. Give the latitude first, then the longitude`,
      );
    // Near an end of the river, the middle moves inwards only until the view can be filled.
    const inmost = clamp(distances[index], margin, total - margin);
    for (middle = distances[index]; middle !== inmost && chordAround(middle) < CENTER.viewChord;)
      middle = clamp(inmost, middle - CENTER.step * width, middle + CENTER.step * width);
  }
  const chord = chordAround(middle);
  if (chord < MIN_CHORD)
    throw new UnusableLineError(
      `too short for a river ${formatMetres(width)} wide`,
      `its ends are ${chord.toFixed(1)} widths apart, and the show needs ${MIN_CHORD}. Check river.width_m, or use a longer line`,
    );
  const [from, to] = [middle - halfAround(middle), middle + halfAround(middle)];
  // A point on top of an end would give the spline no direction there.
  const clearance = width / 100;
  return [at(from), ...line.filter((_, i) => distances[i] > from + clearance && distances[i] < to - clearance), at(to)];
}

/** To a hundredth of a width, which keeps the settings small. */
export const roundPoint = (point: Point): Point => point.map((value) => Math.round(100 * value) / 100 + 0) as Point;

/** A smooth line through points that are in widths, with its own points half a width apart. */
export function evenlySpaced(points: Point[]): Point[] {
  const channel = Channel.from(points);
  new Resampler().spline(channel, SPACING);
  return channel.points().map(roundPoint);
}
