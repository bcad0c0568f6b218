import * as z from "zod";
import { calendarYear, earlierCourses, pictureCorners, placesOrFile, positionOrEmpty } from "./map-schemas.ts";
import { between, filePath, flag, text } from "./schemas.ts";
import { NO_MAP, riverMapSchema } from "./river-map.ts";
import { derived, fileOnly, live } from "./setting-kinds.ts";

export const riverSettings = z.object({
  centerline: fileOnly(
    filePath.default(""),
    "A real river to start from: a GeoJSON, OpenStreetMap, KML, GPX, GML, Shapefile or GeoPackage file, or a table.",
  ),
  name: fileOnly(
    text(200).default(""),
    "Which river in that file: any part of its name. If the file has no names, this names the river.",
  ),
  width_m: fileOnly(
    between(0, 20_000).default(0),
    "The river's width in metres, for a real river and for the scale bar. At 0, a real river's comes from its file or its bends, and any other is 250.",
  ),
  widths_per_year: live(
    between(0, 1).default(0),
    "How far an average bank moves in a year, in river widths, from 0.0005. It sets how fast the years count. At 0, a real river has its own, and any other 0.017.",
  ),
  reach: fileOnly(between(0, 1).default(0.5), "Which part of a long river is shown, from 0 upstream to 1 downstream."),
  center: fileOnly(
    positionOrEmpty.default([]),
    "A latitude and longitude to centre the picture on, such as [51.5, -0.12]. It takes the place of river.reach.",
  ),
  reverse: fileOnly(flag.default(false), "Whether the real river flows the other way from its file's line."),
  year: fileOnly(calendarYear.default(0), "The year of the real river's course. At 0, a date in its file is used."),
  credit: fileOnly(
    text(200).default(""),
    "The credit that the river's data asks for. If empty, OpenStreetMap's data is recognised and credited.",
  ),
  places: fileOnly(
    placesOrFile.default([]),
    "Towns and markers, each as a [[river.places]] table with name, latitude, longitude and kind. Or a file of named points.",
  ),
  takes_places: live(flag.default(false), "Whether the river may destroy or strand a real, named town."),
  picture: fileOnly(filePath.default(""), "A PNG, JPEG or GeoTIFF map or air photo to lay under a real river."),
  picture_corners: fileOnly(
    pictureCorners.default([]),
    "For a picture with no world file: the latitude and longitude of its top left and bottom right corners.",
  ),
  earlier: fileOnly(
    earlierCourses.default([]),
    "The real river's earlier courses, each as a [[river.earlier]] table with file and year.",
  ),
  course: derived(z.array(z.tuple([z.number(), z.number()])).default([]) as z.ZodType<[number, number][]>),
  map: derived(riverMapSchema.default(NO_MAP)),
  uneven_ground: live(
    between(0, 0.95).default(0.75),
    "How much harder the hardest patches of ground are. 0 is an even plain.",
  ),
  clay_plugs: live(between(0, 0.95).default(0.8), "How strongly silted lakes resist the river."),
  recapture: live(between(0, 1).default(0.2), "How strongly open lakes draw the river back."),
  swell: live(between(0, 1).default(0.35), "How much wider the river is in its bends."),
  zoom: live(
    between(0.1, 10).default(1),
    "Scales the resting view of a real river. Under 1 it takes in places that lie further off.",
  ),
  flood_minutes: live(
    between(0, 10_080).default(3),
    "The mean number of minutes from one flood to the next. At 0, floods come only from /bend/flood or the console.",
  ),
  chute_length: live(
    between(0, 30).default(13),
    "The longest short cut that a flood can open, in widths. 0 opens none.",
  ),
});

export type RiverSettings = z.output<typeof riverSettings>;

/** The settings that describe one file's river. The console changes them together with `centerline`. */
export const riverChoiceSchema = riverSettings.pick({
  name: true,
  width_m: true,
  reach: true,
  center: true,
  reverse: true,
  year: true,
  credit: true,
});
export type RiverChoice = z.output<typeof riverChoiceSchema>;
export const RIVER_CHOICE_SETTINGS = Object.keys(riverChoiceSchema.shape).map((key) => `river.${key}`);
