// From the river's settings to `river.course` and `river.map`.

import type { RiverMap } from "#config/river-map.ts";
import { quoted, UserError } from "#config/user-error.ts";
import { fitBanks } from "#core/real-river/bank-fit.ts";
import { forecastFans } from "#core/real-river/forecast.ts";
import type { Point } from "#core/geometry/geometry.ts";
import { cutToReach, sortAndLimit, readEarlierLine } from "./earlier-courses.ts";
import { cleanText } from "./fields.ts";
import { usingFile } from "./map-file.ts";
import { placePicture } from "./picture.ts";
import { nearestPlaces, placeFromSettings, readPlaces } from "./places.ts";
import { findReach, type Reach, readRiverFile, type RiverFile } from "./reach.ts";
import type { MappedCourse, RiverRequest, RiverResult } from "./request.ts";
import { otherWaters } from "./other-waters.ts";

/** Collects what goes wrong, so that one bad part leaves the rest in use. */
class ErrorCollector {
  readonly all: RiverResult["errors"] = [];

  /** `subject` is the file or thing that a message should name. */
  async attempt<Result>(
    key: keyof RiverRequest,
    subject: string,
    work: () => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await usingFile(subject, work);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.all.push({ setting: `river.${key}`, message: error.message });
      return undefined;
    }
  }
}

async function earlierCourses(
  request: RiverRequest,
  reach: Reach,
  latest: number | undefined,
  errors: ErrorCollector,
): Promise<RiverMap["earlier"]> {
  const requireEarlier = (year: number): void => {
    if (!latest) throw new UserError("the year of the latest course is not known. Set river.year");
    if (year >= latest)
      throw new UserError(`${year} is not before ${latest}, the year of the latest course in river.centerline`);
  };
  const courses = [];
  for (const { year, line } of reach.traced.earlier)
    courses.push(
      await errors.attempt("centerline", `Part of ${request.centerline}`, () => {
        requireEarlier(year);
        return cutToReach(year, line, reach);
      }),
    );
  for (const { year, file } of request.earlier)
    courses.push(
      await errors.attempt("earlier", file, async () => {
        requireEarlier(year);
        return cutToReach(year, await readEarlierLine(file, request.name, reach), reach);
      }),
    );
  return sortAndLimit(courses.filter((course) => course !== undefined));
}

async function placesOn(
  reach: Reach,
  given: RiverRequest["places"],
  errors: ErrorCollector,
): Promise<Pick<RiverMap, "places" | "credit">> {
  const none = { places: [], credit: "" };
  if (typeof given === "string")
    return (given && (await errors.attempt("places", given, () => readPlaces(given, reach)))) || none;
  const places = await Promise.all(
    given.map((place) =>
      errors.attempt("places", `The place ${quoted(place.name)}`, () => placeFromSettings(place, reach)),
    ),
  );
  return { ...none, places: places.filter((place) => place !== undefined) };
}

/** In points to each side. It is more than a wall shows, and keeps the forecast quick. */
const FORECAST_REACH = 400;

const middleOf = (course: Point[]): Point[] =>
  course.slice(Math.max(0, (course.length >> 1) - FORECAST_REACH), (course.length >> 1) + FORECAST_REACH);

/** It takes a second or two, so it is done only where the fans may be seen. */
export function withFans({ course, map }: MappedCourse, request: Pick<RiverRequest, "widths_per_year">): MappedCourse {
  const fans = forecastFans({ course: middleOf(course), fit: map.fit, rate: request.widths_per_year });
  return { course, map: { ...map, fans } };
}

/** Adds all that the settings put on a reach's map. */
export async function mapReach(request: RiverRequest, file: RiverFile, reach: Reach): Promise<Required<RiverResult>> {
  const errors = new ErrorCollector();
  const { name, course, frame, traced } = reach;
  const year = request.year || (traced.year ?? file.year);
  const earlier = await earlierCourses(request, reach, year, errors);
  const { places, credit } = await placesOn(reach, request.places, errors);
  const picture = request.picture
    ? await errors.attempt("picture", request.picture, () => placePicture(request, reach))
    : undefined;
  const fit = year ? fitBanks({ year, course: middleOf(course) }, earlier) : undefined;
  const waters = otherWaters(file, reach);
  const map: RiverMap = {
    ...frame,
    name,
    credit: cleanText(request.credit) || file.credit || credit,
    earlier,
    places: nearestPlaces(places, course),
    ...(year && { year }),
    ...(picture && { picture }),
    ...(fit && { fit }),
    ...(waters && { waters }),
  };
  return { river: { course, map }, errors: errors.all };
}

export async function readRiver(request: RiverRequest): Promise<RiverResult> {
  const errors = new ErrorCollector();
  const result = await errors.attempt("centerline", request.centerline, async () => {
    const file = await readRiverFile(request);
    return mapReach(request, file, await findReach(file, request));
  });
  return result ?? { errors: errors.all };
}
