import { extname } from "node:path";
import * as z from "zod";
import { LOOK_NAMES } from "#config/look-colours.ts";
import { oneOf, text } from "#config/schemas.ts";
import { parseInput, UserError } from "#config/user-error.ts";
import { HOUR_MS } from "#app/system/time/clock.ts";
import { formatTime, parseTimeSpan } from "#app/system/time/dates.ts";

export const MEDIA_TYPES: Record<string, string> = {
  png: "image/png",
  pdf: "application/pdf",
  svg: "image/svg+xml",
  webm: "video/webm",
  mp4: "video/mp4",
  jsonl: "application/jsonl",
  geojson: "application/geo+json",
  asc: "text/plain",
};

export const mediaTypeOf = (file: string): string | undefined => MEDIA_TYPES[extname(file).slice(1)];

/** A longer `.jsonl` would be too large to hold in memory, or to keep beside the archive. */
const MAX_JSONL_PERIOD_MS = 3 * HOUR_MS;

/** The options of the `export` command that the console passes on. The command itself checks their values. */
const VALUE_OPTIONS = [
  "at",
  "since",
  "until",
  "width",
  "paper",
  "dpi",
  "margin",
  "title",
  "shape",
  "camera",
  "seconds",
  "preset",
];
const SWITCH_OPTIONS = ["portrait", "no-date"];

const switchedOn = z.union([z.boolean(), z.stringbool()], { error: "true or false" }).optional();
const FIELDS = z.object(
  {
    format: oneOf(Object.keys(MEDIA_TYPES)),
    ...Object.fromEntries(VALUE_OPTIONS.map((name) => [name, text(200).optional()])),
    preset: oneOf([...LOOK_NAMES, ""]).optional(),
    ...Object.fromEntries(SWITCH_OPTIONS.map((name) => [name, switchedOn])),
  },
  { error: "a format, and the export's options" },
);

export interface ExportRequest {
  /** As in the-bend-2027-03-21-143005.png. */
  name: string;
  /** For the `export` command. */
  args: string[];
}

/** Reads a request's body or query. With no time in it, the file is named for `now`. */
export function parseExportRequest(input: unknown, zone: string, now: number): ExportRequest {
  const fields = parseInput(FIELDS, input) as Record<string, string | undefined>;
  const timeOf = (name: string, edge: "start" | "end"): number | undefined =>
    fields[name] ? parseTimeSpan(fields[name], name, zone)[edge] : undefined;
  const [at, since, until] = [timeOf("at", "end"), timeOf("since", "start"), timeOf("until", "end")];
  if (fields.format === "jsonl" && !at && (until ?? now) - (since ?? 0) > MAX_JSONL_PERIOD_MS)
    throw new UserError("The console gives at most three hours of geometry at once. For more, use the export command.");

  const stamp = (time: number): string => formatTime(time, zone).slice(0, 19).replace("T", "-").replaceAll(":", "");
  const dates = [...(since ? [since] : []), at ?? until ?? now].map(stamp).join("-to-");
  return {
    name: `the-bend-${dates}.${fields.format}`,
    args: [
      ...VALUE_OPTIONS.filter((name) => fields[name]).map((name) => `--${name}=${fields[name]}`),
      ...SWITCH_OPTIONS.filter((name) => fields[name]).map((name) => `--${name}`),
    ],
  };
}
