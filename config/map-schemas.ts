import * as z from "zod";
import { between, filePath, list, oneOf, table, text, whole } from "./schemas.ts";

// Schemas for the settings that put things on a real river's map.

export const MAX_PLACE_NAME_LENGTH = 80;
export const MAX_EARLIER_COURSES = 24;

export const calendarYear = whole(0, 2200);

/** Maps give a position as text, such as "51.5, -0.12", or with decimal commas as "51,5; -0,12". */
function numbersInText(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const text = value.replaceAll("−", "-").trim();
  const withDecimalCommas = /^(-?\d+,\d+)[,;]?[\s;]+(-?\d+,\d+)$/.exec(text)?.slice(1);
  return (withDecimalCommas ?? text.split(/[\s,;]+/).filter(Boolean)).map((part) => Number(part.replace(",", ".")));
}

/** A latitude and longitude, or a table's own x and y. It has no numbers if it is not set. */
function position(lengths: number[], error: string): z.ZodType<number[]> {
  const numbers = z.array(z.number({ error }), { error }).refine(({ length }) => lengths.includes(length), error);
  return z.preprocess(numbersInText, numbers);
}

export const positionOrEmpty = position([0, 2], "a latitude and a longitude in decimal degrees, such as [51.5, -0.12]");

const cornersError = "[[latitude, longitude], [latitude, longitude]] of the top left and bottom right corners";
export const pictureCorners = z
  .array(position([2], cornersError), { error: cornersError })
  .refine(({ length }) => [0, 2, 3].includes(length), cornersError);

const FULL_KEYS: Record<string, string | undefined> = { lat: "latitude", lon: "longitude", lng: "longitude" };
const withFullKeys = (value: unknown): unknown =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).map(([key, entry]) => [FULL_KEYS[key.toLowerCase()] ?? key, entry]))
    : value;

const metres = z.number({ error: "a number" });
const place = z.preprocess(
  withFullKeys,
  table({
    name: text(MAX_PLACE_NAME_LENGTH),
    latitude: between(-90, 90).optional(),
    longitude: between(-180, 180).optional(),
    x: metres.optional(),
    y: metres.optional(),
    kind: oneOf(["town", "marker"]).default("marker"),
  }).refine(
    (keys) =>
      Object.keys(keys).length === 4 && "x" in keys === "y" in keys && "latitude" in keys === "longitude" in keys,
    "a table with latitude and longitude, or with x and y",
  ),
);
export type PlaceSettings = z.output<typeof place>;

export const placesOrFile = z.union([filePath, list(place)], {
  error({ errors: [, [{ path, message }]] }) {
    const key = path.find((part) => typeof part === "string");
    return `the path of a file, or for each place ${key ? `a table whose ${key} is ` : ""}${message}`;
  },
});

export const earlierCourses = list(table({ file: filePath, year: calendarYear })).refine(
  ({ length }) => length <= MAX_EARLIER_COURSES,
  `a list of at most ${MAX_EARLIER_COURSES}`,
);
