import { UserError } from "#config/user-error.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { distanceToOutlet, isDrawnUpstream, nameReader, widthOf, yearOf } from "./fields.ts";
import type { Feature } from "./formats/layer.ts";
import { Ruler } from "./measure.ts";

const MAX_PIECES = 100_000;
const MIN_POINTS_IN_LINE = 30;
/** Points that wind more than this, in the order given, are scattered places or an outline. */
const MAX_SINUOSITY = 5;

/** One line of a file, and what its fields say of it. */
export interface Piece {
  line: Point[];
  /** The usual name first. */
  names: string[];
  /** In metres, or 0. */
  width: number;
  year?: number;
  /** In any unit. It falls toward the mouth. */
  toOutlet?: number;
}

const isSame = (a: Point, b: Point): boolean => a[0] === b[0] && a[1] === b[1];
const isRoad = ({ fields }: Feature): boolean => Boolean(!fields.waterway && (fields.highway || fields.railway));

/** The end of a message about a file whose line cannot be used. */
export const WHERE_TO_GET_ONE =
  "OpenStreetMap has most rivers whole and in detail: download yours at overpass-turbo.eu";

/** Points that lie one after another make a line. Their order is that of a field that numbers them, or else the file's. */
function lineThroughPoints(features: Feature[], ruler: Ruler): Feature[] {
  const dots = features.filter(({ points }) => points.length > 0);
  if (dots.flatMap(({ points }) => points).length < MIN_POINTS_IN_LINE) return [];
  const numberings = Object.keys(dots[0].fields).filter(
    (key) =>
      typeof dots[0].fields[key] === "number" && new Set(dots.map(({ fields }) => fields[key])).size === dots.length,
  );
  const orders = [
    ...numberings.map((key) => dots.toSorted((a, b) => Number(a.fields[key]) - Number(b.fields[key]))),
    dots,
  ];
  const [line] = orders
    .map((order) => order.flatMap(({ points }) => points))
    .sort((a, b) => Math.round(ruler.length(a)) - Math.round(ruler.length(b)));
  const isLine = ruler.length(line) < MAX_SINUOSITY * ruler.metres(line[0], line.at(-1)!);
  return isLine ? [{ fields: {}, lines: [line], points: [] }] : [];
}

/** The lines that could be part of a river. A closed line is the outline of something, such as a pond. */
export function piecesIn(features: Feature[], ruler: Ruler): Piece[] {
  const drawn = features.filter((feature) => feature.lines.length > 0 && !isRoad(feature));
  const withLines = drawn.length > 0 ? drawn : lineThroughPoints(features, ruler);
  const namesOf = nameReader(withLines);
  const pieces = withLines.flatMap((feature) => {
    const fields = {
      names: namesOf(feature),
      width: widthOf(feature),
      year: yearOf(feature),
      toOutlet: distanceToOutlet(feature),
    };
    return feature.lines
      .filter((line) => line.length > 1 && !isSame(line[0], line.at(-1)!))
      .map((line) => (isDrawnUpstream(feature) ? line.toReversed() : line))
      .map((line) => ({ ...fields, line: line.filter((point, i) => i === 0 || !isSame(line[i - 1], point)) }));
  });
  if (pieces.length === 0)
    throw new UserError(
      `it has no line, such as a LineString, a path or a track. Scattered points or an outline of the banks will not do: it needs the centreline. ${WHERE_TO_GET_ONE}`,
    );
  if (pieces.length > MAX_PIECES)
    throw new UserError(`it is in ${pieces.length} pieces, over the limit of ${MAX_PIECES}. Export only the river`);
  // Whatever order the file has them in, they are always read in the same one.
  const keyOf = ({ line, year = 0 }: Piece): number[] => [
    year,
    ...line[0],
    ...line.at(-1)!,
    line.length,
    ...line[line.length >> 1],
  ];
  return pieces
    .map((piece) => ({ piece, key: keyOf(piece) }))
    .sort(
      (a, b) =>
        a.key.reduce((order, value, i) => order || value - b.key[i], 0) ||
        Number(a.piece.names.join() > b.piece.names.join()) - 0.5,
    )
    .map(({ piece }) => piece);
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
