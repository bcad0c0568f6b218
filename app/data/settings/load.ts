import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { findConflicts } from "#config/conflicts.ts";
import { withValidSettings } from "#config/edit-settings.ts";
import { NO_MAP } from "#config/river-map.ts";
import type { Settings } from "#config/settings.ts";
import { defaultsFor } from "#config/setups.ts";
import { UserError } from "#config/user-error.ts";
import { filesOf, type MappedCourse, requestFor, type RiverRequest, type RiverResult } from "../centerline/request.ts";
import { type CommonOptions, dataFolder } from "#app/control/cli/options.ts";
import { readJsonFile } from "#app/system/files/json-file.ts";
import { activeChanges, CONSOLE_CHANGES_FORMAT, type ConsoleChanges, type FileValues } from "./console-changes.ts";
import { configPath, LAST_GOOD_FORMAT, type LastGood } from "./last-good.ts";
import { HOW_TO_RESET, SettingsBuilder } from "./settings-builder.ts";

export function settingsFile(options: CommonOptions): string {
  return options.config ?? join(dataFolder(options), "settings.toml");
}

export interface LoadedSettings {
  /** Complete, except that `river.course` and `river.map` have not been read yet. */
  settings: Settings;
  errors: string[];
  /** What the settings file and its story gave. If they had errors, it is what they last gave without any. */
  inFile: FileValues;
  fileIsValid: boolean;
  /** The settings without the console's changes and the command line. */
  fromFile: Settings;
  /** What to read for a real river. There is none if its `centerline` is empty. */
  river: RiverRequest;
  /** Where a setting was given, as the start of a message. */
  locationOf: (name: string) => string;
  isOnCommandLine: (name: string) => boolean;
  /** The folder that a setting's relative paths start from. */
  folderOf: (name: string) => string;
  /** Every file that the settings depend on, whether or not it exists. */
  files: string[];
}

/** What the show itself has stored of its settings. */
interface StoredSettings {
  changes: ConsoleChanges;
  lastGood: LastGood | undefined;
  errors: string[];
}

/** For commands other than the show, which read its files but leave their repair to it. */
export function readStoredSettings(options: CommonOptions): StoredSettings {
  const folder = dataFolder(options);
  const { value, fault } = readJsonFile(folder, CONSOLE_CHANGES_FORMAT);
  const remedy = value ? "The show restores it from its copy" : "It has no good copy. The show sets it aside";
  return {
    changes: value ?? {},
    lastGood: readJsonFile(folder, LAST_GOOD_FORMAT).value,
    errors: fault ? [`${join(folder, CONSOLE_CHANGES_FORMAT.name)} ${fault}. ${remedy} at its next start.`] : [],
  };
}

function readFiles(options: CommonOptions, lastGood: LastGood | undefined): SettingsBuilder {
  const builder = new SettingsBuilder();
  const file = settingsFile(options);
  // Editors and sync tools take a file away, or empty it, for a moment. That must not be read as "no password".
  const hadSettings = lastGood?.config === configPath(options) && Object.keys(lastGood.values).length > 0;
  if (hadSettings && !existsSync(file)) builder.errors.push(`${file} is missing. ${HOW_TO_RESET}`);
  else if (options.config !== undefined || existsSync(file)) builder.readFile(file, { mayBeEmpty: !hadSettings });
  builder.readStoryFile(dirname(file));
  builder.readProgrammeFile(dirname(file));
  return builder;
}

/** Applies the set-up's defaults, the files, the console's changes, and then the command line. */
export function loadSettings(options: CommonOptions, stored = readStoredSettings(options)): LoadedSettings {
  const file = settingsFile(options);
  const builder = readFiles(options, stored.lastGood);
  const fileIsValid = builder.errors.length === 0;
  if (!fileIsValid && stored.lastGood) builder.replaceValues(stored.lastGood.values);
  const inFile = { ...builder.values };
  for (const [name, { value }] of Object.entries(activeChanges(stored.changes, inFile)))
    builder.set("A change made on the console: ", name, value);
  if (builder.values["show.programme"] !== inFile["show.programme"]) builder.readProgrammeFile(dirname(file));
  builder.applyCommandLine(options);
  builder.findLogo(dirname(file));
  const { settings, locations } = builder;
  const errors = [...stored.errors, ...builder.errors];
  const locationOf = (name: string): string => locations.get(name) ?? "";
  for (const [name, message] of findConflicts(settings)) errors.push(locationOf(name) + message);
  const isOnCommandLine = (name: string): boolean => /^--\w+: $/.test(locationOf(name));
  // A path in the settings file starts from that file's folder, and one on the command line from the current folder.
  const folderOf = (name: string): string => (isOnCommandLine(name) ? "." : dirname(file));
  const river = requestFor(settings.river, folderOf, dataFolder(options));
  return {
    settings,
    errors,
    inFile,
    fileIsValid,
    fromFile: withValidSettings(defaultsFor(settings.show.setup), Object.entries(inFile)),
    river,
    locationOf,
    isOnCommandLine,
    folderOf,
    files: [...new Set([file, ...builder.files, ...filesOf(river)])],
  };
}

export const NO_REAL_RIVER: MappedCourse = { course: [], map: NO_MAP };

export function withRealRiver(settings: Settings, { course, map }: MappedCourse): Settings {
  return { ...settings, river: { ...settings.river, course, map } };
}

/** The errors of the settings and of their real river, each with the location of its setting. */
export function allErrors({ errors, locationOf }: LoadedSettings, result: RiverResult | undefined): string[] {
  return [...errors, ...(result?.errors ?? []).map(({ setting, message }) => locationOf(setting) + message)];
}

/** Loads the settings and the real river, all on this thread. A running show uses `SettingsFiles` instead. */
export async function loadSettingsAndCourse(
  options: CommonOptions,
): Promise<Pick<LoadedSettings, "settings" | "errors">> {
  const loaded = loadSettings(options);
  const result = loaded.river.centerline
    ? await (await import("../centerline/read-river.ts")).readRiver(loaded.river)
    : undefined;
  return {
    settings: withRealRiver(loaded.settings, result?.river ?? NO_REAL_RIVER),
    errors: allErrors(loaded, result),
  };
}

/** For commands other than the show, which stop if the settings have any error. */
export async function requireSettings(options: CommonOptions): Promise<Settings> {
  const { settings, errors } = await loadSettingsAndCourse(options);
  if (errors.length > 0) throw new UserError(errors.join("\n"));
  return settings;
}

/** The same for a command that runs a river, which needs a real river's fans too. */
export async function requireSettingsWithFans(options: CommonOptions): Promise<Settings> {
  const settings = await requireSettings(options);
  if (settings.river.course.length === 0) return settings;
  return withRealRiver(
    settings,
    (await import("../centerline/read-river.ts")).withFans(settings.river, settings.river),
  );
}
