import { UserError } from "#config/user-error.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { nameReader, widthOf, yearOf } from "./fields.ts";
import type { Feature } from "./formats/layer.ts";

const MAX_PIECES = 100_000;

/** One line of a file, and what its fields say of it. */
export interface Piece {
  line: Point[];
  /** The usual name first. */
  names: string[];
  /** In metres, or 0. */
  width: number;
  year?: number;
}

const isSame = (a: Point, b: Point): boolean => a[0] === b[0] && a[1] === b[1];
const isRoad = ({ fields }: Feature): boolean => Boolean(!fields.waterway && (fields.highway || fields.railway));

/** The end of a message about a file whose line cannot be used. */
export const WHERE_TO_GET_ONE =
  "OpenStreetMap has most rivers whole and in detail: download yours at overpass-turbo.eu";

/** The lines that could be part of a river. A closed line is the outline of something, such as a pond. */
export function piecesIn(features: Feature[]): Piece[] {
  const withLines = features.filter((feature) => feature.lines.length > 0 && !isRoad(feature));
  const namesOf = nameReader(withLines);
  const pieces = withLines.flatMap((feature) => {
    const fields = { names: namesOf(feature), width: widthOf(feature), year: yearOf(feature) };
    return feature.lines
      .filter((line) => line.length > 1 && !isSame(line[0], line.at(-1)!))
      .map((line) => ({ ...fields, line: line.filter((point, i) => i === 0 || !isSame(line[i - 1], point)) }));
  });
  if (pieces.length === 0)
    throw new UserError(
      `it has no line, such as a LineString, a path or a track. Points or an outline of the banks will not do: it needs the centreline. ${WHERE_TO_GET_ONE}`,
    );
  if (pieces.length > MAX_PIECES)
    throw new UserError(`it is in ${pieces.length} pieces, over the limit of ${MAX_PIECES}. Export only the river`);
  return pieces;
}

export function groupPieces<Key>(pieces: Piece[], keyOf: (piece: Piece) => Key): Map<Key, Piece[]> {
  const groups = new Map<Key, Piece[]>();
  for (const piece of pieces) {
    const key = keyOf(piece);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(piece);
  }
  return groups;
}

export const linesOf = (pieces: Piece[]): Point[][] => pieces.map(({ line }) => line);
