import type { Point } from "#core/geometry/geometry.ts";
import { MIN_CHORD, UnusableLineError } from "./course.ts";
import { formatMetres, type Ruler } from "./measure.ts";
import { suggestWidth } from "./suggest-width.ts";

/** In widths between points. Past the first, small bends are lost, and past the second the line has no shape left. */
const SMOOTHED_GAP = 3;
const MAX_POINT_GAP = 25;
/** In widths. A shorter line has too few bends to tell the river's own from its valley's. */
const MIN_LENGTH_TO_TRUST = 280;
/** A whole river is seldom shorter than this many of its widths, so that makes a modest guess. */
const USUAL_LENGTH = 1500;
const MIN_METRES_TO_GUESS = 5000;
/** A line with points further apart than this was drawn for a small map. Its bends are not the river's own. */
const MAX_GAP_TO_SUGGEST_METRES = 750;

export interface RiverWidth {
  metres: number;
  /** Where it came from, in words for the user. */
  source: string;
  /** What the user should know of it, or of the line at this width. */
  notes: string[];
}

/** Half of the line's length lies between points that are at least this far apart. */
function usualGap(line: Point[], ruler: Ruler): number {
  const gaps = Float64Array.from(line.slice(1), (point, i) => ruler.metres(line[i], point)).sort();
  let remaining = gaps.reduce((sum, gap) => sum + gap, 0) / 2;
  return gaps.find((gap) => (remaining -= gap) <= 0) ?? 0;
}

/** The setting's width, or else the file's, or else one from the bends. Throws if the line is too coarse for it. */
export function chooseWidth(line: Point[], ruler: Ruler, fromSettings: number, fromFile: number): RiverWidth {
  const gap = usualGap(line, ruler);
  const given = fromSettings || fromFile;
  if (gap > (MAX_POINT_GAP * given || MAX_GAP_TO_SUGGEST_METRES))
    throw new UnusableLineError(
      given ? `too coarse for a river ${formatMetres(given)} wide` : "too coarse for its width",
      `most of it has over ${formatMetres(gap)} between points, so its bends are not the river's own. Check river.width_m, or use a finer line`,
    );
  const width = given
    ? { metres: given, source: fromSettings ? "as set" : "from the file", notes: [] }
    : guessWidth(line, ruler, gap);
  const smoothed = `Its points are ${formatMetres(gap)} apart, so the line is smoothed, and lacks the river's smaller bends.`;
  return { ...width, notes: [...width.notes, ...(gap > SMOOTHED_GAP * width.metres ? [smoothed] : [])] };
}

function guessWidth(line: Point[], ruler: Ruler, gap: number): RiverWidth {
  const [suggested, length] = [suggestWidth(line, ruler), ruler.length(line)];
  const measure = "Measure it on a map, and set river.width_m.";
  if (suggested && length >= MIN_LENGTH_TO_TRUST * suggested) {
    const metres = Math.max(suggested, Math.ceil(gap / MAX_POINT_GAP));
    return { metres, source: "suggested by its bends", notes: [`That can be out by a factor of three. ${measure}`] };
  }
  if (!suggested && length < MIN_METRES_TO_GUESS)
    throw new UnusableLineError(
      "too short for its width",
      `it is ${formatMetres(length)} long, with no whole bend to suggest a width. Use a longer line, or set river.width_m if that is under ${formatMetres(ruler.metres(line[0], line.at(-1)!) / MIN_CHORD)}`,
    );
  const metres = Number(Math.max(length / USUAL_LENGTH, gap / MAX_POINT_GAP).toPrecision(2));
  return {
    metres,
    source: "a weak guess from its length",
    notes: [`It has too few bends to tell its width. ${measure}`],
  };
}
