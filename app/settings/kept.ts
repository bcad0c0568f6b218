import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { withSetting } from "../../config/change.ts";
import type { Settings } from "../../config/settings.ts";

/** Small JSON files that the show keeps for itself. One that is missing or spoilt counts as empty. */
export function readKept<Value>(file: string): Record<string, Value> {
  try {
    return { ...JSON.parse(readFileSync(file, "utf8")) };
  } catch {
    return {};
  }
}

/** Whole or not at all, and for its owner only, since settings hold passwords. */
export function keep(file: string, value: object): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.partial`, JSON.stringify(value, null, 2), { flush: true, mode: 0o600 });
  renameSync(`${file}.partial`, file);
}

/** Applies kept values by name, passing over any that this version does not take. */
export function withKept(settings: Settings, values: Iterable<[name: string, value: unknown]>): Settings {
  let next = settings;
  for (const [name, value] of values) {
    try {
      next = withSetting(next, name, value);
    } catch {
      // Left as it was.
    }
  }
  return next;
}
