import type { Point } from "#core/geometry/geometry.ts";

/** One thing on a map. */
export interface Feature {
  fields: Record<string, unknown>;
  lines: Point[][];
  points: Point[];
  /** The outer rings of its polygons. */
  areas?: Point[][];
}

/** What each format's reader gives. A file may hold several. */
export interface Layer {
  features: Feature[];
  /** Whether points are longitude and latitude. Otherwise they are a table's own x and y. */
  inDegrees: boolean;
  /** The one that the file itself was in, as well-known text, if that may not have been degrees. */
  projection?: string;
  /** Its own name, and then that of its file. Either may hold its year. */
  names?: string[];
  /** What the file says of its copyright, and of when its data was taken. */
  copyright?: unknown;
  date?: unknown;
}
