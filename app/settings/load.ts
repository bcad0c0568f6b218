import { existsSync } from "node:fs";
import { join } from "node:path";
import { readingsOf, Refusal, shown, withSetting } from "../../config/change.ts";
import { canonicalName } from "../../config/kinds.ts";
import { DEFAULTS, type Settings } from "../../config/settings.ts";
import { dataFolder, type Options } from "../cli/options.ts";
import { ROUTES } from "../input/osc/routes.ts";
import { readEntries } from "./file.ts";

function changed(settings: Settings, name: string, ...readings: unknown[]): Settings {
  const next = withSetting(settings, name, ...readings);
  const astray = next.osc.map.find(({ to }) => !ROUTES.has(to));
  if (astray)
    throw new Refusal(
      `osc.map.to must be one of the show's addresses, such as "/bend/perturb", not ${shown(astray.to)}.`,
    );
  return next;
}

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
      const lists = new Map<string, unknown[]>();
      for (const { name, value, line, listed } of readEntries(file)) {
        attempt(`${file}:${line}: `, () => {
          if (listed) {
            const items = [...(lists.get(canonicalName(name)) ?? []), value];
            settings = changed(settings, name, items);
            return lists.set(canonicalName(name), items);
          }
          const earlier = lines.get(canonicalName(name));
          if (earlier) throw new Refusal(`${name} is already set on line ${earlier}. Keep one of the two.`);
          lines.set(canonicalName(name), line);
          settings = changed(settings, name, ...(typeof value === "string" ? readingsOf(value) : [value]));
        });
      }
    });
  }

  const { preset, seed } = options;
  if (preset !== undefined) attempt("--preset: ", () => (settings = changed(settings, "show.preset", preset)));
  if (seed !== undefined) attempt("--seed: ", () => (settings = changed(settings, "show.seed", seed)));
  for (const assignment of options.set ?? []) {
    attempt("--set: ", () => {
      const [, name, value] = /^([^=]*)=(.*)$/s.exec(assignment) ?? [];
      if (!name) throw new Refusal(`${assignment} needs the form section.key=value.`);
      settings = changed(settings, name, ...readingsOf(value.replace(/^"(.*)"$/s, "$1")));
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
