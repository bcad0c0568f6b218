import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { conflictsIn, readingsOf, Refusal, shown, withSetting } from "../../config/change.ts";
import { canonicalName } from "../../config/kinds.ts";
import { DEFAULTS, type Settings } from "../../config/settings.ts";
import { readCourse } from "../centerline/course.ts";
import { dataFolder, type Options } from "../cli/options.ts";
import { ROUTES } from "../input/osc/routes.ts";
import { Changes } from "./changes.ts";
import { type Entry, readEntries } from "./file.ts";

export function settingsFile(options: Options): string {
  return options.config ?? join(dataFolder(options), "settings.toml");
}

/** Settings in the making. A bad value is noted with its place and skipped; the rest still apply. */
class Draft {
  settings = DEFAULTS;
  readonly faults: string[] = [];
  readonly files: string[] = [];
  #centerline = "";
  /** Where each setting was last given. */
  readonly places = new Map<string, string>();

  attempt(where: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.faults.push(where + error.message);
    }
  }

  set(where: string, name: string, ...readings: unknown[]): void {
    const next = withSetting(this.settings, name, ...readings);
    const astray = next.osc.map.find(({ to }) => !ROUTES.has(to));
    if (astray)
      throw new Refusal(
        `osc.map.to must be one of the show's addresses, such as "/bend/perturb", not ${shown(astray.to)}.`,
      );
    this.settings = next;
    this.places.set(canonicalName(name), where);
  }

  /** `section` goes in front of every name in the file. */
  read(file: string, section = ""): void {
    const earlier = new Map<string, Entry[]>();
    this.files.push(file);
    this.attempt("", () => {
      for (const entry of readEntries(file)) {
        const [where, name] = [`${file}:${entry.line}: `, section + entry.name];
        const same = [...(earlier.get(canonicalName(name)) ?? []), entry];
        this.attempt(where, () => {
          if (entry.listed)
            this.set(
              where,
              name,
              same.map(({ value }) => value),
            );
          else if (same.length > 1)
            throw new Refusal(`${name} is already set on line ${same[0].line}. Keep one of the two.`);
          else this.set(where, name, ...(typeof entry.value === "string" ? readingsOf(entry.value) : [entry.value]));
          earlier.set(canonicalName(name), same);
        });
      }
    });
  }

  /** A file named in the settings file is found from there, and one named on the command line from here. */
  readNamedFiles(folder: string, before: Settings): void {
    const { file } = this.settings.story;
    if (file && file !== before.story.file) this.read(resolve(folder, file), "story.");

    const { river } = this.settings;
    if (river.centerline !== before.river.centerline)
      this.#centerline = river.centerline && resolve(folder, river.centerline);
    if (
      !this.#centerline ||
      (["centerline", "width_m", "reach"] as const).every((key) => river[key] === before.river[key])
    )
      return;
    const where = this.places.get("river.centerline") ?? "";
    this.files.push(this.#centerline);
    this.attempt(where, () => this.set(where, "river.course", readCourse(this.#centerline, river)));
  }

  takeOptions({ preset, seed, set = [] }: Options): void {
    const before = this.settings;
    if (preset !== undefined) this.attempt("--preset: ", () => this.set("--preset: ", "show.preset", preset));
    if (seed !== undefined) this.attempt("--seed: ", () => this.set("--seed: ", "show.seed", seed));
    for (const assignment of set) {
      this.attempt("--set: ", () => {
        const [, name, value] = /^([^=]*)=(.*)$/s.exec(assignment) ?? [];
        if (!name) throw new Refusal(`${assignment.split(/[\s:]/)[0]} needs the form section.key=value.`);
        this.set("--set: ", name, ...readingsOf(value.replace(/^"(.*)"$/s, "$1")));
      });
    }
    this.readNamedFiles(".", before);
  }
}

export interface Loaded {
  settings: Settings;
  faults: string[];
  /** What the files alone gave, and whether they were free of faults. */
  filed: Settings;
  sound: boolean;
  /** Every file that was read, or would have been. */
  files: string[];
}

/** The defaults, the files, the console's changes, then the command line. `lastGood` stands in for files with a fault. */
export function loadSettings(options: Options, lastGood?: Settings): Loaded {
  const draft = new Draft();
  const file = settingsFile(options);
  if (options.config !== undefined || existsSync(file)) draft.read(file);
  draft.readNamedFiles(dirname(file), DEFAULTS);
  const sound = draft.faults.length === 0;
  const filed = sound ? draft.settings : (lastGood ?? draft.settings);
  draft.settings = new Changes(dataFolder(options)).over(filed);
  draft.takeOptions(options);
  const { settings, faults, places, files } = draft;
  for (const [name, message] of conflictsIn(settings)) faults.push((places.get(name) ?? "") + message);
  return { settings, faults, filed, sound, files: [...new Set([file, ...files])] };
}

/** For commands that can stop and say why, which the show never does. */
export function requireSettings(options: Options): Settings {
  const { settings, faults } = loadSettings(options);
  if (faults.length > 0) throw new Refusal(faults.join("\n"));
  return settings;
}
