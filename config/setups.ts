import { withValidSettings } from "./edit-settings.ts";
import { DEFAULTS, type Settings } from "./settings.ts";

/** Each set-up is a layer of defaults. Whatever a venue sets goes on top of it. */
export const SETUPS: Record<Settings["show"]["setup"], Record<string, unknown>> = {
  gallery: {},
  table: {
    "show.preset": "aerial",
    "show.programme": "none",
    "show.tools": true,
    "story.table": true,
    "story.audience": "children",
    "story.label_mode": "all",
    "story.scale": 0.65,
    "sound.enabled": true,
  },
  classroom: {
    "show.preset": "aerial",
    "story.label_mode": "all",
    "show.programme": "none",
    "look.legend": "on",
    "story.scale": 0.8,
    "idle.enabled": false,
    "show.replay_minutes": 0,
    "show.loop_minutes": 0,
  },
};

export function defaultsFor(setup: Settings["show"]["setup"]): Settings {
  return withValidSettings(DEFAULTS, [["show.setup", setup], ...Object.entries(SETUPS[setup])]);
}
