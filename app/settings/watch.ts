import { EventEmitter } from "node:events";
import { unwatchFile, watchFile } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { DEFAULTS, SETTINGS, type Settings, valueOf } from "../../config/settings.ts";
import { dataFolder, type Options } from "../cli/options.ts";
import type { Problems } from "../health/problems.ts";
import { Changes } from "./changes.ts";
import { keep, readKept, withKept } from "./kept.ts";
import { type Loaded, loadSettings } from "./load.ts";

/** Files are polled, because editors save by replacing them and network drives tell nobody. */
const POLL_MS = 1000;

/** The settings of a running show, read again whenever their files are saved. `change` gives the values to take up. */
export class WatchedSettings extends EventEmitter<{ change: [values: [name: string, value: unknown][]] }> {
  #loaded: Loaded;
  readonly #changes: Changes;
  readonly #lastGood: string;

  constructor(
    private readonly options: Options,
    private readonly problems: Problems,
  ) {
    super();
    this.#changes = new Changes(dataFolder(options));
    this.#lastGood = join(dataFolder(options), "last-good-settings.json");
    const kept = Object.entries(readKept(this.#lastGood));
    this.#loaded = this.#load(kept.length > 0 ? withKept(DEFAULTS, kept) : undefined);
  }

  get settings(): Settings {
    return this.#loaded.settings;
  }

  /** The names of the settings that the console has changed. */
  get changed(): string[] {
    return Object.keys(this.#changes.standing(this.#loaded.filed));
  }

  /** Keeps a value that has been checked already, and applies it even over the command line's. */
  change(name: string, value: unknown): void {
    this.emit("change", [[name, value]]);
    this.#changes.set(this.#loaded.filed, name, value);
    this.#loaded = this.#load(this.#loaded.filed);
  }

  revert(names: readonly string[]): void {
    this.#changes.revert(this.#loaded.filed, names);
    this.#reload(names);
  }

  #reload(always: readonly string[] = []): void {
    const before = this.#loaded;
    const { settings } = (this.#loaded = this.#load(before.filed));
    const names = [...SETTINGS.keys()].filter(
      (name) => always.includes(name) || !isDeepStrictEqual(valueOf(before.settings, name), valueOf(settings, name)),
    );
    this.emit(
      "change",
      names.map((name) => [name, valueOf(settings, name)]),
    );
  }

  #load(lastGood: Settings | undefined): Loaded {
    const loaded = loadSettings(this.options, lastGood);
    const { faults, filed, sound, files } = loaded;
    const outcome = !sound && lastGood ? "\nThe last good settings are running until this is mended." : "";
    this.problems.set("settings", faults.length > 0 ? faults.join("\n") + outcome : undefined);
    for (const file of this.#loaded?.files ?? []) unwatchFile(file);
    for (const file of files)
      watchFile(file, { interval: POLL_MS }, (now, before) => now.ctimeMs !== before.ctimeMs && this.#reload());
    try {
      if (sound)
        keep(this.#lastGood, Object.fromEntries([...SETTINGS.keys()].map((name) => [name, valueOf(filed, name)])));
    } catch {
      // The archive reports a folder that cannot be written.
    }
    return loaded;
  }
}
