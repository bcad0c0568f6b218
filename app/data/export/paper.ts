import { quoted, UserError } from "#config/user-error.ts";

export const MM_PER_INCH = 25.4;

/** Width and height, in millimetres. */
export type PaperSize = [width: number, height: number];

/** Long side first. */
const PAPERS = new Map<string, PaperSize>([
  ["a0", [1189, 841]],
  ["a1", [841, 594]],
  ["a2", [594, 420]],
  ["a3", [420, 297]],
  ["a4", [297, 210]],
  ["a5", [210, 148]],
  ["letter", [279.4, 215.9]],
  ["legal", [355.6, 215.9]],
  ["tabloid", [431.8, 279.4]],
]);
const MM_PER_UNIT: Record<string, number> = { mm: 1, cm: 10, in: MM_PER_INCH };
const MIN_SIDE = 50;
const MAX_SIDE = 5000;

/** A named paper lies the wide way unless it is `tall`. One that is given by its size, such as 600x400mm, stays as it is. */
function parsePaper(typed: string, tall: boolean): PaperSize {
  const text = typed.toLowerCase().replaceAll(/\s/g, "").replaceAll(",", ".");
  const named = PAPERS.get(text);
  if (named) return tall ? [named[1], named[0]] : named;
  const [, width, height, unit] = /^([\d.]+)[x×]([\d.]+)(mm|cm|in)$/.exec(text) ?? [];
  const size = [width, height].map((side) => Number(side) * MM_PER_UNIT[unit]) as PaperSize;
  if (size.every((side) => side >= MIN_SIDE && side <= MAX_SIDE)) return size;
  throw new UserError(
    `--paper must be A0 to A5, letter, legal, tabloid, or a size from ${MIN_SIDE} to ${MAX_SIDE} mm a side such as 600x400mm or 24x18in, not ${quoted(typed)}.`,
  );
}

export interface PaperOptions {
  paper?: string;
  portrait?: boolean;
}

/** By default it is A2, and lies the way that the river's world does. */
export function paperFor({ paper = "A2", portrait = false }: PaperOptions, worldAspect: number): PaperSize {
  const [width, height] = parsePaper(paper, worldAspect < 1);
  return portrait && width > height ? [height, width] : [width, height];
}
