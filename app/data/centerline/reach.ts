import { UserError } from "#config/user-error.ts";
import { boundsOf, type Point } from "#core/geometry/geometry.ts";
import { chooseRiver, type River, riversIn } from "./choose-river.ts";
import { cutReach, evenlySpaced, MIN_CHORD } from "./course.ts";
import { type Coordinates, type MapFile, positionIn, readMapFile } from "./map-file.ts";
import { type Conversion, fromMap, type MapFrame } from "./map-frame.ts";
import { Ruler } from "./measure.ts";
import { piecesIn } from "./pieces.ts";
import type { RiverRequest } from "./request.ts";
import { chooseWidth, type RiverWidth } from "./river-width.ts";
import { type TracedRiver, traceRiver } from "./trace-river.ts";

/** No river in degrees is longer than this, and few in metres are shorter. */
const MAX_DEGREES_ACROSS = 30;

export interface RiverFile extends MapFile {
  ruler: Ruler;
  rivers: River[];
}

/** The part of one river that the show starts from, and all that is needed to put other things beside it. */
export interface Reach {
  name: string;
  traced: TracedRiver;
  width: RiverWidth;
  course: Point[];
  /** The middle of the reach, on the map. */
  middle: Point;
  coordinates: Coordinates;
  ruler: Ruler;
  frame: MapFrame;
  toCourse: Conversion;
}

function looksLikeDegrees(points: Point[], width: number): boolean {
  const [left, top, right, bottom] = boundsOf(points);
  const across = Math.max(right - left, bottom - top);
  return (
    Math.max(-left, -top, right, bottom) <= 360 && across < Math.min(MAX_DEGREES_ACROSS, MIN_CHORD * width || Infinity)
  );
}

export async function readRiverFile({ centerline, width_m }: RiverRequest): Promise<RiverFile> {
  const file = await readMapFile(centerline, { rowsAre: "line" });
  const ruler = new Ruler(file.inDegrees);
  const pieces = piecesIn(file.features, ruler);
  if (!file.inDegrees && looksLikeDegrees(pieces[0].line, width_m))
    throw new UserError('its numbers look like degrees, not metres. Head its columns "longitude" and "latitude"');
  return { ...file, ruler, rivers: riversIn(pieces, ruler) };
}

export async function findReach(file: RiverFile, request: RiverRequest): Promise<Reach> {
  const { ruler, inDegrees } = file;
  const { name, pieces } = chooseRiver(file.rivers, request.name, ruler, request.width_m);
  const center = request.center.length > 0 ? positionIn(file, "river.center", request.center) : undefined;
  const traced = traceRiver(pieces, ruler, { width: request.width_m, near: center, year: request.year || undefined });
  const width = chooseWidth(traced.line, ruler, request.width_m, traced.width);
  const line = request.reverse ? traced.line.toReversed() : traced.line;
  const cut = cutReach(line, ruler, width.metres, request.reach, center);
  const frame = { origin: cut[0], inDegrees, widthMetres: width.metres };
  const toCourse = await fromMap(frame);
  const course = evenlySpaced(cut.map((point) => toCourse(point)));
  return { name, traced, width, course, middle: cut[cut.length >> 1], coordinates: file, ruler, frame, toCourse };
}
