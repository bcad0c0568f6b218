import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { SETTINGS, type Settings, valueOf } from "../../config/settings.ts";
import { keep, readKept, withKept } from "./kept.ts";

/** `was` is what the settings file said when the change was made. */
type Change = { value: unknown; was: unknown };

/** What staff have changed on the console, kept apart from the file that they edit by hand. */
export class Changes {
  readonly #file: string;

  constructor(folder: string) {
    this.#file = join(folder, "console-changes.json");
  }

  /** A change lapses once someone edits that same setting in the file: the later word wins. */
  standing(filed: Settings): Record<string, Change> {
    const all = Object.entries(readKept<Change | null>(this.#file));
    const stands = ([name, change]: (typeof all)[number]): boolean =>
      SETTINGS.has(name) && isDeepStrictEqual(change?.was, JSON.parse(JSON.stringify(valueOf(filed, name))));
    return Object.fromEntries(all.filter(stands)) as Record<string, Change>;
  }

  over(filed: Settings): Settings {
    return withKept(
      filed,
      Object.entries(this.standing(filed)).map(([name, { value }]) => [name, value]),
    );
  }

  set(filed: Settings, name: string, value: unknown): void {
    keep(this.#file, { ...this.standing(filed), [name]: { value, was: valueOf(filed, name) } });
  }

  revert(filed: Settings, names: readonly string[]): void {
    keep(
      this.#file,
      Object.fromEntries(Object.entries(this.standing(filed)).filter(([name]) => !names.includes(name))),
    );
  }
}
