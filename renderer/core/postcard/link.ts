import type { Point } from "../river/geometry.ts";

/** All that a postcard shows. */
export interface Postcard {
  /** The lake's centreline, in river widths. */
  lake: Point[];
  /** River years when it was cut off. */
  years: number;
  venue: string;
  language: string;
}

/** The address of a postcard, given that of the static page. */
export function postcardLink(pageUrl: string, postcard: Postcard): string {
  return `${pageUrl}#${postcard.years}`;
}
