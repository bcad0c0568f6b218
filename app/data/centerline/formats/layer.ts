import { quoted, UserError } from "#config/user-error.ts";
import type { Point } from "#core/geometry/geometry.ts";

const MAX_COLLECTION_DEPTH = 6;

/** One thing on a map. Areas, such as ponds, have no lines and no points. */
export interface Feature {
  fields: Record<string, unknown>;
  lines: Point[][];
  points: Point[];
}

/** What each format's reader gives. A file may hold several. */
export interface Layer {
  features: Feature[];
  /** As well-known text, or as a code such as "EPSG:4326". A table of x and y has none. */
  projection?: string;
  /** What the file says of its copyright, and of when its data was taken. */
  copyright?: unknown;
  date?: unknown;
}

/** Longitude and latitude, as GPS and web maps give them. */
export const WGS_84 = "EPSG:4326";

type Geometry = { type?: unknown; coordinates?: unknown; geometries?: unknown };

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : value ? [value] : []);

/** A GeoPackage needs SQLite, which Node lacks before 22.13. build/the-bend.js then runs the command in Electron. */
export class NoSqliteError extends Error {}

function toPoint(value: unknown): Point {
  const [x, y] = asList(value);
  if (!Number.isFinite(x) || !Number.isFinite(y))
    throw new UserError(`${quoted(value)} is not a [longitude, latitude] pair`);
  return [x, y] as Point;
}

export function checkCollectionDepth(depth: number): void {
  if (depth > MAX_COLLECTION_DEPTH)
    throw new UserError(`its collections are nested too deeply. The limit is ${MAX_COLLECTION_DEPTH} levels`);
}

/** Makes a feature from a GeoJSON geometry, which is what every library here gives. */
export function featureOf(geometry: unknown, fields: unknown): Feature {
  const feature: Feature = { fields: { ...(fields as object) }, lines: [], points: [] };
  const add = (value: unknown, depth: number): void => {
    checkCollectionDepth(depth);
    const { type, coordinates, geometries } = (value ?? {}) as Geometry;
    const kind = String(type).toLowerCase();
    for (const part of kind.startsWith("multi") ? asList(coordinates) : [coordinates]) {
      if (kind.endsWith("linestring")) feature.lines.push(asList(part).map(toPoint));
      if (kind.endsWith("point") && asList(part).length > 0) feature.points.push(toPoint(part));
    }
    for (const child of asList(geometries)) add(child, depth + 1);
  };
  add(geometry, 0);
  return feature;
}
