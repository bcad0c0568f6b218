import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { interpretationsOf, withSetting, withValidSettings } from "#config/edit-settings.ts";
import { canonicalName, MAX_LIST_LENGTH } from "#config/schemas.ts";
import { DEFAULTS, type Settings, settingValue } from "#config/settings.ts";
import { defaultsFor } from "#config/setups.ts";
import { UserError } from "#config/user-error.ts";
import { type CommonOptions, parseAssignment } from "#app/control/cli/options.ts";
import { OSC_ROUTES } from "#core/commands/routes.ts";
import { linesToTell } from "#config/story.ts";
import { BUILT_IN_PROGRAMMES, builtInProgrammeName } from "#config/programme.ts";
import type { FileValues } from "./console-changes.ts";
import { checkLogo } from "./logo.ts";
import { readTomlEntries, type TomlEntry } from "./toml-file.ts";
import { readProgrammes } from "./programme-file.ts";

const SET_OPTION_LOCATION = "--set: ";
export const HOW_TO_RESET = "To go back to the defaults, save a file that holds only a comment, such as: # none";

/** Builds settings one value at a time. A bad value is skipped and reported with its file and line, and the rest still apply. */
export class SettingsBuilder {
  readonly errors: string[] = [];
  readonly files: string[] = [];
  /** Where each setting was last given, as the start of a message: "settings.toml:3: ". */
  readonly locations = new Map<string, string>();

  /** The valid values that have been given. */
  values: FileValues = {};

  /** The set-up can be named last, but its defaults go first. */
  get settings(): Settings {
    const { setup } = withValidSettings(DEFAULTS, [["show.setup", this.values["show.setup"]]]).show;
    return withValidSettings(defaultsFor(setup), Object.entries(this.values));
  }

  replaceValues(values: FileValues): void {
    this.values = { ...values };
    this.locations.clear();
  }

  /** If several candidate values are given, the first valid one is used. */
  set(location: string, name: string, ...candidates: unknown[]): boolean {
    return this.#collectErrors(location, () => {
      const next = withSetting(DEFAULTS, name, ...candidates);
      const unknown = next.osc.map.find(({ to }) => !OSC_ROUTES.has(to));
      if (unknown) throw new UserError(`osc.map.to must be one of the show's addresses, such as "/bend/perturb".`);
      this.values[canonicalName(name)] = settingValue(next, canonicalName(name));
      this.locations.set(canonicalName(name), location);
    });
  }

  /** `prefix` goes in front of every name in the file. */
  readFile(file: string, { prefix = "", mayBeEmpty = false }): void {
    this.files.push(file);
    this.#collectErrors("", () => {
      const all = readTomlEntries(file);
      if (!all && !mayBeEmpty) throw new UserError(`${file} is empty. ${HOW_TO_RESET}`);
      for (const entries of groupByName(all ?? [])) {
        const name = prefix + entries[0].name;
        if (entries.every(({ isListItem }) => isListItem)) this.#setList(file, name, entries);
        else this.#setOnce(file, name, entries);
      }
    });
  }

  /** A relative path starts from `folder`. */
  readStoryFile(folder: string): void {
    const { file } = this.settings.story;
    if (file) this.readFile(resolve(folder, file), { prefix: "story." });
  }

  /** A relative path starts from `folder`. A file with errors changes nothing. */
  readProgrammeFile(folder: string): void {
    const { show, story } = this.settings;
    if (builtInProgrammeName(show.programme)) return;
    const file = resolve(folder, show.programme);
    const errors = this.errors.length;
    this.files.push(file);
    this.#collectErrors(this.locations.get("show.programme") ?? "", () => {
      if (!existsSync(file))
        throw new UserError(
          `show.programme must be one of ${BUILT_IN_PROGRAMMES.join(", ")}, or a file. There is no ${file}.`,
        );
      const programmes = readProgrammes(file, linesToTell(story), (message) => this.errors.push(message));
      if (this.errors.length === errors) this.values["show.programmes"] = programmes;
    });
  }

  /** A relative path starts from `folder`, unless it was given on the command line. */
  findLogo(folder: string): void {
    const location = this.locations.get("venue.logo") ?? "";
    const { logo } = this.settings.venue;
    if (!logo) return;
    const file = resolve(location === SET_OPTION_LOCATION ? "." : folder, logo);
    this.files.push(file);
    this.#collectErrors(location, () => (this.values["venue.logo_file"] = checkLogo(file)));
  }

  applyCommandLine({ setup, preset, seed, set = [] }: CommonOptions): void {
    if (setup !== undefined) this.set("--setup: ", "show.setup", setup);
    if (preset !== undefined) this.set("--preset: ", "show.preset", preset);
    if (seed !== undefined) this.set("--seed: ", "show.seed", seed);
    for (const assignment of set) {
      const { name, value } = parseAssignment(assignment);
      if (name) this.set(SET_OPTION_LOCATION, name, ...interpretationsOf(value));
      else this.errors.push(`${SET_OPTION_LOCATION}each needs the form section.key=value.`);
    }
    if (this.locations.get("story.file") === SET_OPTION_LOCATION) this.readStoryFile(".");
    if (this.locations.get("show.programme") === SET_OPTION_LOCATION) this.readProgrammeFile(".");
  }

  #setOnce(file: string, name: string, [first, ...repeats]: TomlEntry[]): void {
    const { line, value } = first;
    this.set(`${file}:${line}: `, name, ...(typeof value === "string" ? interpretationsOf(value) : [value]));
    for (const repeat of repeats)
      this.errors.push(`${file}:${repeat.line}: ${repeat.name} is already set on line ${line}. Keep one of the two.`);
  }

  /** Each `[[table]]` is checked alone, so that an error names its own line. */
  #setList(file: string, name: string, entries: TomlEntry[]): void {
    const firstExtra = entries.at(MAX_LIST_LENGTH);
    const valid = entries
      .slice(0, MAX_LIST_LENGTH)
      .filter(({ line, value }) => this.set(`${file}:${line}: `, name, [value]));
    if (valid.length > 0)
      this.set(
        `${file}:${valid[0].line}: `,
        name,
        valid.map(({ value }) => value),
      );
    if (firstExtra)
      this.errors.push(
        `${file}:${firstExtra.line}: ${name} has ${entries.length} entries. The limit is ${MAX_LIST_LENGTH}, so those from here on are ignored.`,
      );
  }

  /** Returns whether `work` succeeded. */
  #collectErrors(location: string, work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.errors.push(location + error.message);
      return false;
    }
  }
}

function groupByName(entries: TomlEntry[]): Iterable<TomlEntry[]> {
  const groups = new Map<string, TomlEntry[]>();
  for (const entry of entries) {
    const name = canonicalName(entry.name);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name)!.push(entry);
  }
  return groups.values();
}
