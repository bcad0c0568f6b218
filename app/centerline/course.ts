import { extname } from "node:path";
import type { Settings } from "../../config/settings.ts";
import { UserError } from "../../config/user-error.ts";
import { Channel } from "../../renderer/core/river/channel.ts";
import { boundsOf, clamp, norm, type Point } from "../../renderer/core/river/geometry.ts";
import { Resampler } from "../../renderer/core/river/resample.ts";
import { readTextFile } from "../settings/text-file.ts";
import { pointsInTable } from "./coordinate-table.ts";
import { linesInGeoJson, metresBetween } from "./geojson.ts";
import { joinPieces } from "./join-pieces.ts";

export const MAX_FILE_BYTES = 20 * 2 ** 20;
/** The lengths below are in widths. If points are further apart than this, bends are lost between them. */
const MAX_POINT_GAP = 3;
const MIN_CHORD = 25;
/** More than the longest world shows. */
const MAX_KEPT_LENGTH = 1500;
/** The chosen reach stays this far from each end of the river, so that it can fill a usual view. */
const HALF_VIEW = 140;
const SPACING = 0.5;

export type CourseRequest = Pick<Settings["river"], "width_m" | "reach"> & { file: string };
/** Either the course, or a message for the user. */
export type CourseResult = { course?: Point[]; error?: string };

const difference = (from: Point, to: Point): Point => [to[0] - from[0], to[1] - from[1]];
const withoutRepeats = (line: Point[]): Point[] =>
  line.filter((point, i) => i === 0 || norm(...difference(line[i - 1], point)) > 0);

/** Each step along the river, in metres east and north. */
function stepsIn(text: string, isGeoJson: boolean, width: number): Point[] {
  const between = isGeoJson ? metresBetween : difference;
  const pieces = (isGeoJson ? linesInGeoJson(text) : [pointsInTable(text)])
    .map(withoutRepeats)
    .filter((piece) => piece.length > 1);
  if (pieces.length === 0) throw new UserError("it has fewer than two different points");
  const line = withoutRepeats(joinPieces(pieces, (a, b) => norm(...between(a, b)) / width));
  const [left, top, right, bottom] = boundsOf(line);
  if (
    !isGeoJson &&
    Math.max(-left, -top, right, bottom) <= 360 &&
    Math.max(right - left, bottom - top) < Math.min(30, MIN_CHORD * width)
  )
    throw new UserError("its numbers look like degrees, not metres. Give longitude and latitude as GeoJSON");
  return line.slice(1).map((point, i) => between(line[i], point));
}

function courseIn(steps: Point[], { width_m: width, reach }: CourseRequest): Point[] {
  const lengths = steps.map((step) => norm(...step) / width);
  const total = lengths.reduce((sum, length) => sum + length);
  if (lengths.reduce((sum, length) => sum + (length > MAX_POINT_GAP ? length : 0), 0) > total / 2)
    throw new UserError(
      `it is too coarse for a river ${width} m wide: most of it has over ${MAX_POINT_GAP * width} m between points. Check river.width_m, or trace it more finely`,
    );
  const margin = Math.min(HALF_VIEW, total / 2);
  const middle = margin + reach * (total - 2 * margin);
  const half = clamp(Math.min(middle, total - middle), 0, MAX_KEPT_LENGTH / 2);
  const channel = new Channel();
  let x = 0;
  let y = 0;
  let along = 0;
  for (const [i, [east, north]] of [[0, 0], ...steps].entries()) {
    // On a screen y runs down.
    [x, y, along] = [x + east / width, y - north / width, along + (lengths[i - 1] ?? 0)];
    if (Math.abs(along - middle) <= half + MAX_POINT_GAP) channel.append(x, y);
  }
  const chord = channel.count > 1 ? channel.distance(0, channel.count - 1) : 0;
  if (chord < MIN_CHORD)
    throw new UserError(
      `it is too short: its ends are ${chord.toFixed(1)} widths apart, and the show needs ${MIN_CHORD}. Check that it and river.width_m are in metres`,
    );
  new Resampler().spline(channel, SPACING);
  const [x0, y0] = [channel.x[0], channel.y[0]];
  return channel
    .points()
    .map(([east, south]) => [east - x0, south - y0].map((value) => Math.round(100 * value) / 100 + 0) as Point);
}

/** The part of a real river around the chosen reach, in widths, upstream first. */
function readCourse(settings: CourseRequest): Point[] {
  const { file } = settings;
  if (settings.width_m === 0) throw new UserError("river.centerline needs river.width_m, the river's width in metres.");
  // Only the numbers matter, so a heading in some other encoding does no harm.
  const text = readTextFile(file, MAX_FILE_BYTES, { strict: false });
  try {
    if (text.includes("\0")) throw new UserError("it is not UTF-8 text. Save it again as CSV in UTF-8, or as GeoJSON");
    return courseIn(stepsIn(text, /json$/i.test(extname(file)) || /^\s*\{/.test(text), settings.width_m), settings);
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${file} cannot be used: ${error.message}.`) : error;
  }
}

export function tryReadCourse(request: CourseRequest): CourseResult {
  try {
    return { course: readCourse(request) };
  } catch (error) {
    if (error instanceof UserError) return { error: error.message };
    throw error;
  }
}
