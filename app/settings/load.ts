import { existsSync } from "node:fs";
import { join } from "node:path";
import { canonicalName, readingsOf, Refusal, withSetting } from "../../config/change.ts";
import { DEFAULTS, type Settings } from "../../config/settings.ts";
import { dataFolder, type Options } from "../cli/options.ts";
import { readEntries } from "./file.ts";

/** The defaults, then the file, then the command line. A bad value is reported and skipped; the rest still apply. */
export function loadSettings(options: Options): { settings: Settings; faults: string[] } {
  let settings = DEFAULTS;
  const faults: string[] = [];
  const attempt = (where: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(where + error.message);
    }
  };

  const file = options.config ?? join(dataFolder(options), "settings.toml");
  if (options.config !== undefined || existsSync(file)) {
    attempt("", () => {
      const lines = new Map<string, number>();
      for (const { name, value, line } of readEntries(file)) {
        attempt(`${file}:${line}: `, () => {
          const earlier = lines.get(canonicalName(name));
          if (earlier) throw new Refusal(`${name} is already set on line ${earlier}. Keep one of the two.`);
          lines.set(canonicalName(name), line);
          settings = withSetting(settings, name, ...(typeof value === "string" ? readingsOf(value) : [value]));
        });
      }
    });
  }

  const { preset, seed } = options;
  if (preset !== undefined) attempt("--preset: ", () => (settings = withSetting(settings, "show.preset", preset)));
  if (seed !== undefined) attempt("--seed: ", () => (settings = withSetting(settings, "show.seed", seed)));
  for (const assignment of options.set ?? []) {
    attempt("--set: ", () => {
      const [, name, value] = /^([^=]*)=(.*)$/s.exec(assignment) ?? [];
      if (!name) throw new Refusal(`${assignment} needs the form section.key=value.`);
      settings = withSetting(settings, name, ...readingsOf(value.replace(/^"(.*)"$/s, "$1")));
    });
  }
  return { settings, faults };
}

/** For commands that can stop and say why, which the show never does. */
export function requireSettings(options: Options): Settings {
  const { settings, faults } = loadSettings(options);
  if (faults.length > 0) throw new Refusal(faults.join("\n"));
  return settings;
}
