import type { Point } from "#core/geometry/geometry.ts";
import { MIN_CHORD, UnusableLineError } from "./course.ts";
import { formatMetres, type Ruler } from "./measure.ts";
import { suggestWidth } from "./suggest-width.ts";

/** In widths. If points are further apart than this, bends are lost between them. */
const MAX_POINT_GAP = 3;
/** A line with points further apart than this was drawn for a small map. Its bends are not the river's own. */
const MAX_GAP_TO_SUGGEST_METRES = 750;

export interface RiverWidth {
  metres: number;
  /** Where it came from, in words for the user. */
  source: string;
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
  const least = Math.ceil(gap / MAX_POINT_GAP);
  const given = fromSettings || fromFile;
  if (gap > (MAX_POINT_GAP * given || MAX_GAP_TO_SUGGEST_METRES))
    throw new UnusableLineError(
      given ? `too coarse for a river ${formatMetres(given)} wide` : "too coarse for its width",
      `most of it has over ${formatMetres(gap)} between points, which suits only a river at least ${least} m wide. Check river.width_m, or use a finer line`,
    );
  if (given) return { metres: given, source: fromSettings ? "as set" : "from the file" };

  const suggested = suggestWidth(line, ruler);
  if (!suggested)
    throw new UnusableLineError(
      "too short for its width",
      `it is ${formatMetres(ruler.length(line))} long, with no whole bend to suggest a width. Use a longer line, or set river.width_m if that is under ${formatMetres(ruler.metres(line[0], line.at(-1)!) / MIN_CHORD)}`,
    );
  return suggested >= least
    ? { metres: suggested, source: "suggested by its bends" }
    : { metres: least, source: `the least for so coarse a line (its bends suggest ${formatMetres(suggested)})` };
}
