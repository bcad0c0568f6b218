import { findConflicts } from "./conflicts.ts";
import { interpretationsOf, withSetting, withValidSettings } from "./edit-settings.ts";
import { canonicalName } from "./schemas.ts";
import { isLive, isOnConsole, type Settings, settingValue } from "./settings.ts";
import { UserError } from "./user-error.ts";

type TypedValue = string | number | unknown[];

/** The only owner of a running show's settings. Everything else reads `current`, or subscribes to changes. */
export class SettingsStore {
  #current: Settings;
  readonly #listeners: (() => void)[] = [];

  constructor(initial: Settings) {
    this.#current = initial;
  }

  get current(): Settings {
    return this.#current;
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Applies values that have already been validated, such as those from the settings file. */
  apply(values: [name: string, value: unknown][]): void {
    this.#replace(withValidSettings(this.#current, values));
  }

  /** Changes a setting for a controller. Throws a UserError unless it is live and the value is valid. */
  setLive(typedName: string, value: string | number): void {
    this.#replace(this.#checked([[typedName, value]], isLive));
  }

  /** Returns the values as they would be stored, or throws a UserError if the console may not set them all. */
  checkForConsole(values: [name: string, value: TypedValue][]): [name: string, value: unknown][] {
    const settings = this.#checked(values, isOnConsole);
    return values.map(([name]) => [canonicalName(name), settingValue(settings, canonicalName(name))]);
  }

  #checked(values: [name: string, value: TypedValue][], mayChange: (name: string) => boolean): Settings {
    let settings = this.#current;
    for (const [typedName, value] of values) {
      const name = canonicalName(typedName);
      settings = withSetting(settings, typedName, ...(Array.isArray(value) ? [value] : interpretationsOf(value)));
      if (!mayChange(name))
        throw new UserError(
          `${typedName} can only be changed in the settings file${isOnConsole(name) ? ", or on the console" : ""}.`,
        );
    }
    const existing = new Map(findConflicts(this.#current));
    const isChanged = (name: string): boolean => values.some(([typedName]) => canonicalName(typedName) === name);
    for (const [name, message] of findConflicts(settings))
      if (isChanged(name) || !existing.has(name)) throw new UserError(message);
    return settings;
  }

  #replace(settings: Settings): void {
    this.#current = settings;
    for (const listener of this.#listeners) listener();
  }
}
