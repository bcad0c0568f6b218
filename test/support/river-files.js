// Writes and loads the files of a real river.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadSettingsAndCourse } from "#app/data/settings/load.ts";
import { scratchFolder } from "./folders.js";

export const feature = (coordinates, properties = {}, type = "LineString") => ({
  type: "Feature",
  properties,
  geometry: { type, coordinates },
});
export const geoJson = (...features) => JSON.stringify({ type: "FeatureCollection", features });
export const csv = (header, rows) => [header, ...rows.map((row) => row.join())].join("\n");

export function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

/** Loads a data folder whose settings name `centerline`, and have `more` in their [river] section. */
export async function loadRiver(dataDir, centerline, more = "") {
  writeFileSync(join(dataDir, "settings.toml"), `[river]\ncenterline = "${centerline}"\n${more}\n`);
  const { settings, errors } = await loadSettingsAndCourse({ dataDir });
  return { course: settings.river.course, map: settings.river.map, errors };
}

/** Runs one of GDAL's programs in a folder. */
export const gdal = (cwd, [program, ...args], input) =>
  execFileSync(program, args, { cwd, input, encoding: "utf8", stdio: "pipe" });

/** The furthest that any point of one course is from the same point of the other. */
export function worstGap(course, other) {
  if (course.length === 0 || course.length !== other.length) return Infinity;
  return Math.max(...course.map(([x, y], i) => Math.hypot(x - other[i][0], y - other[i][1])));
}
