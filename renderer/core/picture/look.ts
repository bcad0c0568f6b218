import type { LookName, Palette } from "../../../config/looks.ts";
import type { Settings } from "../../../config/settings.ts";

/** A look, with the colours and other settings that affect how it is drawn. */
export interface Look {
  name: LookName;
  palette: Palette;
  grain: number;
  /** Freezes the grain and slows the water. */
  calm: boolean;
  /** From 0 to 1: how strongly hard ground is stippled. */
  hardGround: number;
  /** The zone of the dates in legends and films. Empty is the machine's own. */
  timeZone: string;
}

export function lookFromSettings(settings: Settings): Look {
  const name = settings.show.preset;
  return {
    name,
    palette: settings[name],
    grain: settings.look.grain,
    calm: settings.show.calm,
    hardGround: settings.river.uneven_ground,
    timeZone: settings.hours.time_zone,
  };
}
