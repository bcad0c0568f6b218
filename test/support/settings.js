import { withSetting } from "#config/edit-settings.ts";
import { DEFAULTS } from "#config/settings.ts";

/** Most tests are of the fixed view, so a test of a programme asks for it. */
export function settingsWith(changes = {}) {
  const all = Object.entries({ "show.seed": "test", "show.programme": "none", ...changes });
  return all.reduce((settings, [name, value]) => withSetting(settings, name, value), DEFAULTS);
}

export const SHAPES = ["night", "classic"].flatMap((preset) =>
  ["16:9", "9:16", "32:9"].map((aspect) => [preset, aspect]),
);
