// The input and the result of reading a real river. The main thread needs only this file.

import { extname, join, resolve } from "node:path";
import { type RiverChoice, riverChoiceSchema, type RiverSettings } from "#config/river-settings.ts";

export const SHAPEFILE_SIDECARS = [".shx", ".dbf", ".prj", ".cpg"];
export const WORLD_FILE_ENDINGS = [".pgw", ".jgw", ".pngw", ".jpgw", ".tfw", ".wld"];

/** The settings that a real river depends on, with full paths. */
export type RiverRequest = RiverChoice &
  Pick<RiverSettings, "centerline" | "places" | "picture" | "picture_corners" | "earlier" | "widths_per_year"> & {
    /** Where a picture that a browser cannot show is kept, as a PNG. */
    convertedFolder: string;
  };
export type MappedCourse = Pick<RiverSettings, "course" | "map">;

export interface RiverResult {
  /** A fault in the places, the picture or an earlier course leaves only that out. */
  river?: MappedCourse;
  errors: { setting: string; message: string }[];
}

/** `folderOf` gives the folder that a setting's relative paths start from. */
export function requestFor(
  river: RiverSettings,
  folderOf: (setting: string) => string,
  dataFolder: string,
): RiverRequest {
  const fullPath = (key: string, path: string): string => path && resolve(folderOf(`river.${key}`), path);
  const { centerline, places, picture, picture_corners, earlier, widths_per_year } = river;
  return {
    ...riverChoiceSchema.parse(river),
    centerline: fullPath("centerline", centerline),
    places: typeof places === "string" ? fullPath("places", places) : places,
    picture: fullPath("picture", picture),
    picture_corners,
    widths_per_year,
    convertedFolder: join(dataFolder, "converted-pictures"),
    earlier: earlier.map(({ file, year }) => ({ file: fullPath("earlier", file), year })),
  };
}

/** The path with another ending, in the letter case of its own. */
export function sidecarPath(file: string, ending: string): string {
  const own = extname(file);
  return file.slice(0, file.length - own.length) + (own === own.toLowerCase() ? ending : ending.toUpperCase());
}

/** Every file that the result depends on, whether or not it exists. */
export function filesOf({ centerline, places, picture, earlier }: RiverRequest): string[] {
  const withSidecars = (file: string, endings: string[]): string[] =>
    file ? [file, ...endings.map((ending) => sidecarPath(file, ending))] : [];
  const maps = [centerline, typeof places === "string" ? places : "", ...earlier.map(({ file }) => file)];
  return [
    ...maps.flatMap((file) => withSidecars(file, /\.shp$/i.test(file) ? SHAPEFILE_SIDECARS : [])),
    ...withSidecars(picture, [...WORLD_FILE_ENDINGS, ".prj"]),
  ];
}
