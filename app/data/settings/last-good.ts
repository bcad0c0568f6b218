// What the settings file last gave while it was valid. That stays in use while the file has errors, or is missing.

import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { withValidSettings } from "#config/edit-settings.ts";
import { riverSettings } from "#config/river-settings.ts";
import { DEFAULTS, SETTINGS, settingValue, valuesOf } from "#config/settings.ts";
import { defaultsFor } from "#config/setups.ts";
import type { CommonOptions } from "#app/control/cli/options.ts";
import type { JsonFormat } from "#app/system/files/json-file.ts";

const lastGood = z.object({
  /** The full path that --config gave, or "" for the file in the data folder. Null if that is not known. */
  config: z.string().nullable(),
  values: z.record(z.string(), z.unknown()),
  /** The real river, for when its own file cannot be read. */
  river: riverSettings.pick({ course: true, map: true }),
});
export type LastGood = z.output<typeof lastGood>;

/** The first format had every setting by name, whether or not the file gave it. */
const firstFormat = z.looseObject({ "show.preset": z.string() }).transform((all): LastGood => {
  const settings = withValidSettings(DEFAULTS, Object.entries(all));
  const defaults = defaultsFor(settings.show.setup);
  const isFromFile = (name: string): boolean =>
    !["river.course", "river.map"].includes(name) &&
    !isDeepStrictEqual(settingValue(settings, name), settingValue(name === "show.setup" ? DEFAULTS : defaults, name));
  const { course, map } = settings.river;
  const values = Object.fromEntries(valuesOf(settings, [...SETTINGS.keys()].filter(isFromFile)));
  return { config: null, values, river: { course, map } };
});

export const LAST_GOOD_FORMAT: JsonFormat<LastGood> = {
  name: "last-good-settings.json",
  schema: z.union([lastGood, firstFormat]),
  holds: "the settings to fall back on if the settings file breaks",
};

export function configPath({ config }: CommonOptions): string {
  return config === undefined ? "" : resolve(config);
}
