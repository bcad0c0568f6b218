import { resolve } from "node:path";
import { interpretationsOf, withSetting } from "../../config/edit-settings.ts";
import { canonicalName, MAX_LIST_LENGTH } from "../../config/schemas.ts";
import { type Settings } from "../../config/settings.ts";
import { quoted, UserError } from "../../config/user-error.ts";
import { type CommonOptions, parseAssignment } from "../cli/options.ts";
import { OSC_ROUTES } from "../input/osc/routes.ts";
import { readTomlEntries, type TomlEntry } from "./toml-file.ts";
import { checkLogo } from "./logo.ts";

const SET_OPTION_LOCATION = "--set: ";

/** Builds settings one value at a time. A bad value is skipped and reported with its file and line, and the rest still apply. */
export class SettingsBuilder {
  readonly errors: string[] = [];
  readonly files: string[] = [];
  /** Where each setting was last given, as the start of a message: "settings.toml:3: ". */
  readonly locations = new Map<string, string>();

  constructor(public settings: Settings) {}

  /** If several candidate values are given, the first valid one is used. */
  set(location: string, name: string, ...candidates: unknown[]): boolean {
    return this.#collectErrors(location, () => {
      const next = withSetting(this.settings, name, ...candidates);
      const unknown = next.osc.map.find(({ to }) => !OSC_ROUTES.has(to));
      if (unknown)
        throw new UserError(
          `osc.map.to must be one of the show's addresses, such as "/bend/perturb", not ${quoted(unknown.to)}.`,
        );
      this.settings = next;
      this.locations.set(canonicalName(name), location);
    });
  }

  /** `prefix` goes in front of every name in the file. */
  readFile(file: string, prefix = ""): void {
    this.files.push(file);
    this.#collectErrors("", () => {
      for (const entries of groupByName(readTomlEntries(file))) {
        const name = prefix + entries[0].name;
        if (entries.every(({ isListItem }) => isListItem)) this.#setList(file, name, entries);
        else this.#setOnce(file, name, entries);
      }
    });
  }

  /** Reads `story.file` if it has changed. A relative path starts from `folder`. */
  readStoryFile(folder: string, before: Settings): void {
    const { file } = this.settings.story;
    if (file && file !== before.story.file) this.readFile(resolve(folder, file), "story.");
  }

  /** A relative path starts from `folder`, unless it was given on the command line. */
  findLogo(folder: string): void {
    const location = this.locations.get("venue.logo") ?? "";
    const { logo } = this.settings.venue;
    if (!logo) return;
    const file = resolve(location === SET_OPTION_LOCATION ? "." : folder, logo);
    this.files.push(file);
    this.#collectErrors(
      location,
      () => (this.settings = withSetting(this.settings, "venue.logo_file", checkLogo(file))),
    );
  }

  applyCommandLine({ setup, preset, seed, set = [] }: CommonOptions): void {
    const before = this.settings;
    if (setup !== undefined) this.set("--setup: ", "show.setup", setup);
    if (preset !== undefined) this.set("--preset: ", "show.preset", preset);
    if (seed !== undefined) this.set("--seed: ", "show.seed", seed);
    for (const assignment of set) {
      const { name, value } = parseAssignment(assignment);
      if (name) this.set(SET_OPTION_LOCATION, name, ...interpretationsOf(value));
      else this.errors.push(`${SET_OPTION_LOCATION}${assignment.split(/[\s:]/)[0]} needs the form section.key=value.`);
    }
    this.readStoryFile(".", before);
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
