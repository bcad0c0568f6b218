import { unwatchFile, watchFile } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { withValidSettings } from "../../config/edit-settings.ts";
import { SettingsStore } from "../../config/settings-store.ts";
import { DEFAULTS, type Settings, SETTINGS, settingValue } from "../../config/settings.ts";
import type { CourseCache } from "../centerline/course-cache.ts";
import { type CommonOptions, dataFolder } from "../cli/options.ts";
import type { Problems } from "../health/problems.ts";
import { createSerialQueue } from "../time/serial-queue.ts";
import { ConsoleChanges } from "./console-changes.ts";
import { readJsonFile, writeJsonFile } from "./json-store.ts";
import { type LoadedSettings, loadSettings, withCourse } from "./load.ts";

/** Files are polled, because editors save by replacing them, and network drives send no notifications. */
const POLL_INTERVAL_MS = 1000;

const valuesOf = (settings: Settings, names: Iterable<string>): [string, unknown][] =>
  Array.from(names, (name) => [name, settingValue(settings, name)]);

/** Feeds a running show's `SettingsStore` from its files, and saves the console's changes. */
export class SettingsFiles {
  readonly #consoleChanges: ConsoleChanges;
  readonly #lastGoodFile: string;
  /** The last valid contents of the settings file. They stay in use while the file has errors. */
  #lastGood: Settings | undefined;
  #loaded: LoadedSettings | undefined;
  #store!: SettingsStore;
  readonly #inTurn = createSerialQueue();

  constructor(
    private readonly problems: Problems,
    private readonly options: CommonOptions,
    private readonly courses: Pick<CourseCache, "read">,
  ) {
    this.#consoleChanges = new ConsoleChanges(dataFolder(options));
    this.#lastGoodFile = join(dataFolder(options), "last-good-settings.json");
    const stored = Object.entries(readJsonFile(this.#lastGoodFile));
    this.#lastGood = stored.length > 0 ? withValidSettings(DEFAULTS, stored) : undefined;
  }

  /** For what must be decided before Electron is ready, and so cannot wait for `openStore`. */
  settingsAtStart(): Settings {
    return loadSettings(this.options, this.#lastGood).settings;
  }

  /** Loads the settings into a new store, and keeps it up to date as the files change. */
  async openStore(): Promise<SettingsStore> {
    this.#store = new SettingsStore(await this.#inTurn(() => this.#load()));
    return this.#store;
  }

  /** The names of the settings that the console has changed. */
  get changedOnConsole(): string[] {
    return Object.keys(this.#consoleChanges.active(this.#loaded!.fromFile));
  }

  /** Takes a value that has been validated. It applies now, even over the command line's. */
  saveConsoleChange(name: string, value: unknown): Promise<void> {
    this.#store.apply([[name, value]]);
    return this.#inTurn(async () => {
      await this.#consoleChanges.save(this.#loaded!.fromFile, name, value);
      await this.#reload();
    });
  }

  revertConsoleChanges(names: readonly string[]): Promise<void> {
    return this.#inTurn(async () => {
      await this.#consoleChanges.revert(this.#loaded!.fromFile, names);
      await this.#reload(names);
    });
  }

  /** Applies only what has changed in the files, so that changes made by controllers survive. */
  async #reload(alwaysApply: readonly string[] = []): Promise<void> {
    const before = this.#loaded!.settings;
    const after = await this.#load();
    const names = [...SETTINGS.keys()].filter(
      (name) => alwaysApply.includes(name) || !isDeepStrictEqual(settingValue(before, name), settingValue(after, name)),
    );
    if (names.length > 0) this.#store.apply(valuesOf(after, names));
  }

  async #load(): Promise<Settings> {
    const loaded = loadSettings(this.options, this.#lastGood);
    const { centerline, errors } = loaded;
    this.#watch(loaded.files);
    const result = centerline && (await this.courses.read({ ...loaded.settings.river, file: centerline.file }));
    if (result?.error) errors.push(centerline!.place + result.error);
    // If the centreline cannot be read, perhaps because a network drive is down, the last good one is used.
    const course = result?.error ? (this.#lastGood?.river.course ?? []) : (result?.course ?? []);
    this.#loaded = { ...loaded, settings: withCourse(loaded.settings, course) };

    const usesLastGood = this.#lastGood && (!loaded.fileIsValid || (result?.error && course.length > 0));
    const note = usesLastGood ? "\nThe show is using the last good settings until this is fixed." : "";
    this.problems.set("settings", errors.length > 0 && errors.join("\n") + note);
    if (loaded.fileIsValid) this.#saveLastGood(withCourse(loaded.fromFile, course));
    return this.#loaded.settings;
  }

  #watch(files: string[]): void {
    for (const file of this.#loaded?.files ?? []) unwatchFile(file);
    for (const file of files) {
      watchFile(file, { interval: POLL_INTERVAL_MS, persistent: false }, (now, before) => {
        if (now.ctimeMs !== before.ctimeMs) void this.#inTurn(() => this.#reload());
      });
    }
  }

  #saveLastGood(settings: Settings): void {
    if (isDeepStrictEqual(settings, this.#lastGood)) return;
    this.#lastGood = settings;
    // If the folder cannot be written, the archive reports it.
    const values = Object.fromEntries(valuesOf(settings, SETTINGS.keys()));
    this.#inTurn(() => writeJsonFile(this.#lastGoodFile, values)).catch(() => {});
  }
}
