import { existsSync, unwatchFile, watchFile } from "node:fs";
import { relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type CommonOptions, dataFolder } from "#app/control/cli/options.ts";
import { JsonFile } from "#app/system/files/json-file.ts";
import { describeError } from "#app/system/health/describe-error.ts";
import type { Services } from "#app/system/services.ts";
import { isDecidedByLeader } from "#app/wall/cluster/shared-settings.ts";
import { RIVER_CHOICE_SETTINGS, type RiverChoice } from "#config/river-settings.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { SETTINGS, type Settings, settingValue, valuesOf } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import { BUILT_IN_PROGRAMMES, builtInProgrammeName } from "#config/programme.ts";
import type { CourseCache } from "../centerline/course-cache.ts";
import { type MappedCourse, requestFor, type RiverRequest } from "../centerline/request.ts";
import {
  activeChanges,
  CONSOLE_CHANGES_FORMAT,
  type ConsoleChanges,
  withChanges,
  withoutChanges,
} from "./console-changes.ts";
import { configPath, LAST_GOOD_FORMAT, type LastGood } from "./last-good.ts";
import { allErrors, type LoadedSettings, loadSettings, NO_REAL_RIVER, settingsFile, withRealRiver } from "./load.ts";
import pLimit from "p-limit";

/** Files are polled, because editors save by replacing them, and network drives send no notifications. */
const POLL_INTERVAL_MS = 1000;

/** Feeds a running show's `SettingsStore` from its files, and saves the console's changes. */
export class SettingsFiles {
  readonly #changes: JsonFile<ConsoleChanges>;
  readonly #lastGood: JsonFile<LastGood>;
  #loaded: LoadedSettings | undefined;
  #store!: SettingsStore;
  readonly #inTurn = pLimit(1);

  constructor(
    private readonly services: Pick<Services, "clock" | "problems">,
    private readonly options: CommonOptions,
    readonly courses: CourseCache,
  ) {
    this.#changes = new JsonFile(services, dataFolder(options), CONSOLE_CHANGES_FORMAT);
    this.#lastGood = new JsonFile(services, dataFolder(options), LAST_GOOD_FORMAT);
  }

  /** For what must be decided before Electron is ready, and so cannot wait for `openStore`. */
  settingsAtStart(): Settings {
    return this.#read().settings;
  }

  /** Loads the settings into a new store, and keeps it up to date as the files change. */
  async openStore(): Promise<SettingsStore> {
    this.#store = new SettingsStore(await this.#inTurn(() => this.#load()));
    return this.#store;
  }

  /** The names of the settings that the console has changed. */
  get changedOnConsole(): string[] {
    return Object.keys(activeChanges(this.#allChanges, this.#loaded!.inFile));
  }

  /** What undoing the console's changes would bring back. */
  get fromFile(): Settings {
    return this.#loaded!.fromFile;
  }

  /** True until someone has written a settings file, named a set-up, or changed something on the console. */
  get isFirstRun(): boolean {
    const isConfigured = existsSync(settingsFile(this.options)) || this.isOnCommandLine("show.setup");
    return !isConfigured && this.changedOnConsole.length === 0;
  }

  isOnCommandLine(name: string): boolean {
    return this.#loaded!.isOnCommandLine(name);
  }

  saveConsoleChange(name: string, value: unknown): Promise<void> {
    return this.saveConsoleChanges([[name, value]]);
  }

  /** Takes values that have been validated. They apply now, even over the command line's, and even on a full disk. */
  saveConsoleChanges(values: [name: string, value: unknown][]): Promise<void> {
    return this.#inTurn(async () => {
      if (values.some(([name]) => name === "show.setup") && this.isOnCommandLine("show.setup"))
        throw new UserError("The show was started with a set-up on its command line, so the console cannot change it.");
      this.#refuseOnFollower(values.map(([name]) => name));
      const programme = new Map(values).get("show.programme");
      // The errors of any other file would tell the console's user what is on this computer's disk.
      const offered = [this.#loaded!.fromFile.show.programme, ...BUILT_IN_PROGRAMMES];
      if (typeof programme === "string" && !offered.includes(builtInProgrammeName(programme) ?? programme))
        throw new UserError("The console can choose a built-in programme, or the file that the settings file names.");
      await this.#saveChanges(withChanges(this.#allChanges, this.#loaded!.inFile, values)).finally(() =>
        this.#store.apply(values),
      );
    });
  }

  revertConsoleChanges(names: readonly string[]): Promise<void> {
    return this.#inTurn(() => this.#saveChanges(withoutChanges(this.#allChanges, names), names));
  }

  /** Resolves when all that has been changed is on the disk. */
  async settled(): Promise<void> {
    await Promise.all([this.#changes.settled(), this.#lastGood.settled()]);
  }

  get riverRequest(): RiverRequest {
    return this.#loaded!.river;
  }

  /** The river's files that are in use, and the one that undoing the console's choice would bring back. */
  get riverFiles(): string[] {
    const { files, fromFile, folderOf } = this.#loaded!;
    return [...files, requestFor(fromFile.river, folderOf, dataFolder(this.options)).centerline];
  }

  /** Takes the full path of a river's file, and a choice that has been validated. */
  saveRiver(centerline: string, choice: RiverChoice): Promise<void> {
    return this.#inTurn(async () => {
      const { inFile, isOnCommandLine } = this.#loaded!;
      this.#refuseOnFollower(["river.centerline"]);
      const fixed = ["river.centerline", ...RIVER_CHOICE_SETTINGS].find(isOnCommandLine);
      if (fixed)
        throw new UserError(`The show was started with --set ${fixed}, so the console cannot change its river.`);
      // A relative path still works when the data folder is copied to another machine.
      const path = this.options.config === undefined ? relative(dataFolder(this.options), centerline) : centerline;
      const values = Object.entries({ centerline: path, ...choice }).map(([key, value]): [string, unknown] => [
        `river.${key}`,
        value,
      ]);
      await this.#saveChanges(withChanges(this.#allChanges, inFile, values));
    });
  }

  revertRiver(): Promise<void> {
    return this.revertConsoleChanges(["river.centerline"]);
  }

  get #allChanges(): ConsoleChanges {
    return this.#changes.value ?? {};
  }

  #refuseOnFollower(names: string[]): void {
    if (this.#store.current.cluster.role === "follower" && names.some(isDecidedByLeader))
      throw new UserError("This computer follows a leader, which decides that. Change it on the leader's console.");
  }

  async #saveChanges(changes: ConsoleChanges, alwaysApply: readonly string[] = []): Promise<void> {
    try {
      await this.#changes.save(changes);
    } catch (error) {
      throw new UserError(`The change lasts only until a restart, as it could not be saved: ${describeError(error)}.`);
    } finally {
      await this.#reload(alwaysApply);
    }
  }

  #read(): LoadedSettings {
    return loadSettings(this.options, { changes: this.#allChanges, lastGood: this.#lastGood.value, errors: [] });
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
    const loaded = this.#read();
    const lastGood = this.#lastGood.value;
    this.#watch(loaded.files);
    const result = loaded.river.centerline ? await this.courses.read(loaded.river) : undefined;
    const errors = allErrors(loaded, result);
    // If the centreline cannot be read, perhaps because a network drive is down, the last good one is used.
    const lastGoodRiver = result && !result.river ? lastGood?.river : undefined;
    const river = result?.river ?? lastGoodRiver ?? NO_REAL_RIVER;
    this.#loaded = { ...loaded, settings: withRealRiver(loaded.settings, river) };

    const usesLastGood = lastGood && (!loaded.fileIsValid || lastGoodRiver?.course.length);
    const note = usesLastGood ? "\nThe show is using the last good settings until this is fixed." : "";
    this.services.problems.set("settings", errors.length > 0 && errors.join("\n") + note);
    if (loaded.fileIsValid) this.#rememberFile(river);
    return this.#loaded.settings;
  }

  #watch(files: string[]): void {
    // A file stays watched from one load to the next, or a save just between them would be missed.
    const watched = this.#loaded?.files ?? [];
    for (const file of watched) if (!files.includes(file)) unwatchFile(file);
    for (const file of files.filter((one) => !watched.includes(one))) {
      watchFile(file, { interval: POLL_INTERVAL_MS, persistent: false }, (now, before) => {
        if (now.ctimeMs !== before.ctimeMs) void this.#inTurn(() => this.#reload());
      });
    }
  }

  #rememberFile({ course, map }: MappedCourse): void {
    const config = configPath(this.options);
    const before = this.#lastGood.value;
    // A change that an edit has ended is deleted, or undoing the edit would bring it back. Another file is no edit.
    if (before?.config === config) {
      const ended = Object.keys(activeChanges(this.#allChanges, before.values)).filter(
        (name) => !this.changedOnConsole.includes(name),
      );
      if (ended.length > 0) this.#changes.saveInBackground(withoutChanges(this.#allChanges, ended));
    }
    const lastGood = { config, values: this.#loaded!.inFile, river: { course, map } };
    if (!isDeepStrictEqual(lastGood, before)) this.#lastGood.saveInBackground(lastGood);
  }
}
