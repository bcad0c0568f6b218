import { resolve } from "node:path";
import envPaths from "env-paths";
import { canonicalName } from "#config/schemas.ts";
import { builtInProgrammeName } from "#config/programme.ts";

/** The options that every command takes. */
export interface CommonOptions {
  config?: string;
  dataDir?: string;
  setup?: string;
  preset?: string;
  seed?: string;
  set?: string[];
}

export function dataFolder({ dataDir }: CommonOptions): string {
  return resolve(dataDir ?? envPaths("the-bend", { suffix: "" }).data);
}

/** Splits the argument of `--set`, and takes any quotes off its value. Both are empty if it has no equals sign. */
export function parseAssignment(assignment: string): { name: string; value: string } {
  const [, name = "", value = ""] = /^([^=]*)=(.*)$/s.exec(assignment) ?? [];
  return { name, value: value.replace(/^"(.*)"$/s, "$1") };
}

/** The settings whose relative paths start from the current folder when they are given with `--set`. */
const PATH_SETTINGS = [
  "story.file",
  "show.programme",
  "river.centerline",
  "river.places",
  "river.picture",
  "venue.logo",
];

function withFullPath(assignment: string): string {
  const { name, value } = parseAssignment(assignment);
  if (name === "show.programme" && builtInProgrammeName(value)) return assignment;
  // `river.places` can also be given as JSON.
  const isPath = PATH_SETTINGS.includes(canonicalName(name)) && value && !/^\s*[[{]/.test(value);
  return isPath ? `${name}=${resolve(value)}` : assignment;
}

/** The arguments that give these same options, from any folder. */
export function optionsAsArguments(options: CommonOptions): string[] {
  const { config, setup, preset, seed, set = [] } = options;
  const values = {
    "data-dir": [dataFolder(options)],
    config: [config && resolve(config)],
    setup: [setup],
    preset: [preset],
    seed: [seed],
    set: set.map(withFullPath),
  };
  // Each option and its value are one word. See electron-arguments.ts for why that matters on Windows.
  return Object.entries(values).flatMap(([name, all]) =>
    all.flatMap((value) => (value === undefined ? [] : `--${name}=${value}`)),
  );
}
