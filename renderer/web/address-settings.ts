import { findConflicts } from "#config/conflicts.ts";
import { interpretationsOf, withSetting, withValidSettings } from "#config/edit-settings.ts";
import { canonicalName } from "#config/schemas.ts";
import { DEFAULTS, type Settings } from "#config/settings.ts";
import { defaultsFor } from "#config/setups.ts";
import { UserError } from "#config/user-error.ts";

/** Newsletters and social sites add these to links. They are not the visitor's mistake. */
const TRACKING_PARAMETER = /^(utm_|mc_)|clid$/;

/** A name with no section is in `show`. */
function settingName(parameter: string): string {
  return canonicalName(parameter.includes(".") ? parameter : `show.${parameter}`);
}

function withAddress(defaults: Settings): { settings: Settings; mistakes: string[] } {
  let settings = defaults;
  const mistakes: string[] = [];
  for (const [parameter, value] of new URLSearchParams(location.search)) {
    if (TRACKING_PARAMETER.test(parameter)) continue;
    try {
      const name = settingName(parameter);
      const changed = withSetting(settings, name, ...interpretationsOf(value));
      const conflict = new Map(findConflicts(changed)).get(name);
      if (conflict) throw new UserError(conflict);
      settings = changed;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      mistakes.push(error.message);
    }
  }
  return { settings, mistakes };
}

/**
 * Reads an address such as `?setup=table&look.grain=0`. Its settings go over the visitor's defaults, which go over
 * those of the set-up.
 */
export function readAddress(visitorDefaults: (setup: Settings) => [name: string, value: unknown][]): {
  settings: Settings;
  mistakes: string[];
} {
  const setup = defaultsFor(withAddress(DEFAULTS).settings.show.setup);
  return withAddress(withValidSettings(setup, visitorDefaults(setup)));
}

/** Changes one setting in the address, so that a reload or a shared link has it. */
export function writeAddress(name: string, value: string): void {
  const parameters = [...new URLSearchParams(location.search)].filter(([other]) => settingName(other) !== name);
  parameters.push([name.replace(/^show\./, ""), value]);
  const url = Object.assign(new URL(location.href), { hash: "" });
  url.search = String(new URLSearchParams(parameters));
  history.replaceState(null, "", url);
}
