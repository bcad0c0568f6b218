import { MAX_PLACE_NAME_LENGTH, type PlaceSettings } from "#config/map-schemas.ts";
import type { RiverMap } from "#config/river-map.ts";
import { MAX_LIST_LENGTH } from "#config/schemas.ts";
import { quoted, UserError } from "#config/user-error.ts";
import { distance, type Point } from "#core/geometry/geometry.ts";
import { roundPoint } from "./course.ts";
import { isTown, nameReader, cleanText } from "./fields.ts";
import { inTermsOf, readMapFile, requireDegrees } from "./map-file.ts";
import type { Reach } from "./reach.ts";

type Place = RiverMap["places"][number];

export function placeFromSettings({ name, kind, latitude, longitude, x, y }: PlaceSettings, reach: Reach): Place {
  if (x === undefined) requireDegrees(reach.coordinates);
  const point: Point = x === undefined ? [longitude!, latitude!] : reach.coordinates.fromOwn([x, y!]);
  return { name: cleanText(name), kind, at: roundPoint(reach.toCourse(point)) };
}

/** The named points in a file of any format, and the credit that it asks for. */
export async function readPlaces(
  path: string,
  { coordinates, toCourse }: Reach,
): Promise<{ places: Place[]; credit: string }> {
  const file = await readMapFile(path, { rowsAre: "places", preferDegrees: coordinates.inDegrees });
  const features = inTermsOf(coordinates, file).filter(({ points }) => points.length > 0);
  const namesOf = nameReader(features);
  const places = features.flatMap((feature): Place[] => {
    const [name] = namesOf(feature);
    if (name?.includes("\ufffd"))
      throw new UserError(`the name ${quoted(name)} is not UTF-8 text. Save it again as UTF-8`);
    const kind = isTown(feature) ? "town" : "marker";
    return name
      ? [{ name: name.slice(0, MAX_PLACE_NAME_LENGTH), kind, at: roundPoint(toCourse(feature.points[0])) }]
      : [];
  });
  if (places.length === 0)
    throw new UserError("it has no named points. A table needs a first row with name, latitude and longitude");
  return { places, credit: file.credit };
}

/** If there are too many places, keeps those nearest to the middle of the course. */
export function nearestPlaces(places: Place[], course: Point[]): Place[] {
  const middle = course[course.length >> 1];
  // The far side of the Earth has no place in the course's projection.
  const finite = places.filter(({ at }) => at.every(Number.isFinite));
  const kept = new Set(
    finite.toSorted((a, b) => distance(a.at, middle) - distance(b.at, middle)).slice(0, MAX_LIST_LENGTH),
  );
  return finite.filter((place) => kept.has(place));
}
