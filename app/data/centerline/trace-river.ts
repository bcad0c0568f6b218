// From the pieces of one river to one line for each year that it was mapped in.

import type { Point } from "#core/geometry/geometry.ts";
import { mainStems, SAME_PLACE, type Stem } from "./main-stem.ts";
import { formatMetres, type Ruler } from "./measure.ts";
import { groupPieces, linesOf, type Piece } from "./pieces.ts";

/** A gap is bridged if it is under two widths, or under both a kilometre and a fiftieth of the river. */
const MAX_GAP = { widths: 2, metres: 1000, share: 0.02 };

interface DatedLine {
  year: number;
  line: Point[];
}

export interface TracedRiver {
  /** Upstream first. */
  line: Point[];
  /** The width that the file gives, in metres, or 0. */
  width: number;
  year?: number;
  earlier: DatedLine[];
  /** What was left out, in words for the user. */
  notes: string[];
}

interface TraceOptions {
  /** In metres, or 0 if it is not known. */
  width: number;
  /** Of parts that do not meet, the nearest to this point is taken, and not the longest. */
  near?: Point;
  /** The year of any line that has none. */
  year?: number;
}

const totalLength = (pieces: Piece[], ruler: Ruler): number =>
  pieces.reduce((sum, { line }) => sum + ruler.length(line), 0);

/** The median along the stem, if at least half of it has a width. A culvert's width is not the river's. */
function widthAlong({ metres, metresByPiece }: Stem, pieces: Piece[]): number {
  const known = Array.from(metresByPiece, ([i, length]) => ({ width: pieces[i].width, length }))
    .filter(({ width }) => width > 0)
    .sort((a, b) => a.width - b.width);
  const knownMetres = known.reduce((sum, { length }) => sum + length, 0);
  let narrower = 0;
  return knownMetres < metres / 2
    ? 0
    : (known.find(({ length }) => (narrower += length) >= knownMetres / 2)?.width ?? 0);
}

/** Whether the file says that the stem ends further from the river's mouth than it begins. */
function runsUpstream({ metresByPiece }: Stem, pieces: Piece[]): boolean {
  const distances = [...metresByPiece.keys()].flatMap((i) => pieces[i].toOutlet ?? []);
  return distances[0] < distances.at(-1)!;
}

function traceOne(pieces: Piece[], ruler: Ruler, { width, near }: TraceOptions): TracedRiver {
  const maxGap = Math.max(MAX_GAP.widths * width, Math.min(MAX_GAP.metres, MAX_GAP.share * totalLength(pieces, ruler)));
  const stems = mainStems(linesOf(pieces), ruler, maxGap);
  // A short stray piece must not win just because it is a little nearer.
  const distances = stems.map(({ line, metres }) => (near ? ruler.nearest(line, near).metres / metres : 0));
  const stem = stems[distances.indexOf(distances.reduce((a, b) => Math.min(a, b)))];
  const latest = pieces.reduce((found, { year = 0 }) => Math.max(found, year), 0);
  const parts = stems.filter(({ metres }) => metres > MAX_GAP.share * stem.metres).length;
  const note = `It is in ${parts} parts, with gaps of over ${formatMetres(maxGap)}. The ${near ? "one at river.center" : "longest"} is used.`;
  return {
    line: runsUpstream(stem, pieces) ? stem.line.toReversed() : stem.line,
    width: widthAlong(stem, pieces),
    year: latest || undefined,
    earlier: [],
    notes: parts > 1 ? [note] : [],
  };
}

/** Whether two lines run side by side for most of the shorter, as two courses of one river do. */
function runTogether(a: Point[], b: Point[], ruler: Ruler): boolean {
  const [shorter, longer] = [a, b].sort((one, other) => ruler.length(one) - ruler.length(other));
  const distances = ruler.distancesAlong(shorter);
  const length = distances.at(-1)!;
  const isNear = (share: number): boolean =>
    ruler.nearest(longer, ruler.pointAlong(shorter, distances, share * length)).metres < length / 20;
  return length > ruler.length(longer) / 10 && [0.2, 0.4, 0.6, 0.8].filter(isNear).length >= 3;
}

/** Gives nothing unless the years mark courses of the same reach. They may only say when each piece was surveyed. */
function traceDated(pieces: Piece[], ruler: Ruler, options: TraceOptions): TracedRiver | undefined {
  const byYear = groupPieces(pieces, ({ year }) => year ?? options.year);
  const years = [...byYear.keys()].filter((year) => year !== undefined).sort((a, b) => a - b);
  if (years.length < 2) return undefined;
  const courses = years.map((year) => ({ ...traceOne(byYear.get(year)!, ruler, options), year }));
  const latest = courses.pop()!;
  if (!courses.some(({ line }) => runTogether(line, latest.line, ruler))) return undefined;
  const undated = byYear.has(undefined) ? ["Lines with no year are left out. river.year gives them one."] : [];
  return {
    ...latest,
    earlier: courses.map(({ year, line }) => ({ year, line })),
    notes: [...latest.notes, ...undated],
  };
}

export function traceRiver(pieces: Piece[], ruler: Ruler, options: TraceOptions): TracedRiver {
  return traceDated(pieces, ruler, options) ?? traceOne(pieces, ruler, options);
}

/** Whether pieces with different names are one river all the same: one unbranched line, or its dated courses. */
export function isOneRiver(pieces: Piece[], ruler: Ruler, width: number): boolean {
  const [stem] = mainStems(linesOf(pieces), ruler, Math.max(SAME_PLACE, MAX_GAP.widths * width));
  if (stem.metresByPiece.size === pieces.length && stem.metres > 0.99 * totalLength(pieces, ruler)) return true;
  const hasOneNameAYear = [...groupPieces(pieces, ({ year }) => year).values()].every((group) =>
    group.every(({ names }) => names[0] === group[0].names[0]),
  );
  return hasOneNameAYear && traceDated(pieces, ruler, { width }) !== undefined;
}
