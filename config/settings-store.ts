import { findConflicts } from "./conflicts.ts";
import { interpretationsOf, withSetting, withValidSettings } from "./edit-settings.ts";
import { canonicalName } from "./schemas.ts";
import { isLive, type Settings } from "./settings.ts";
import { UserError } from "./user-error.ts";

/** The only owner of a running show's settings. Everything else reads `current`, or subscribes to changes. */
export class SettingsStore {
  #current: Settings;
  readonly #listeners: ((changedNames: string[]) => void)[] = [];

  constructor(initial: Settings) {
    this.#current = initial;
  }

  get current(): Settings {
    return this.#current;
  }

  onChange(listener: (changedNames: string[]) => void): void {
    this.#listeners.push(listener);
  }

  /** Applies values that have already been validated, such as those from the settings file. */
  apply(values: [name: string, value: unknown][]): void {
    this.#replace(
      withValidSettings(this.#current, values),
      values.map(([name]) => name),
    );
  }

  /** Changes a setting for a controller or the console. Throws a UserError unless it is live and the value is valid. */
  setLive(typedName: string, value: string | number): void {
    const name = canonicalName(typedName);
    const settings = withSetting(this.#current, typedName, ...interpretationsOf(value));
    if (!isLive(name)) throw new UserError(`${typedName} can only be changed in the settings file.`);
    const conflict = new Map(findConflicts(settings)).get(name);
    if (conflict) throw new UserError(conflict);
    this.#replace(settings, [name]);
  }

  #replace(settings: Settings, changedNames: string[]): void {
    this.#current = settings;
    for (const listener of this.#listeners) listener(changedNames);
  }
}
