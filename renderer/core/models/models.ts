import type { LookName } from "#config/looks.ts";
import type { Settings } from "#config/settings.ts";
import { CLASSIC_MODEL } from "./classic.ts";
import { FLOODPLAIN_MODEL } from "./floodplain.ts";

export const MODELS = { floodplain: FLOODPLAIN_MODEL, classic: CLASSIC_MODEL };
export type ModelName = keyof typeof MODELS;

/** `classic` is a model as well as a look. Every other look draws the same river. */
export function modelName(look: LookName): ModelName {
  return look === "classic" ? "classic" : "floodplain";
}

/** Whether the river that the settings ask for has land: floods, towns, a history, and a place on a map. */
export function hasLand({ show }: Settings): boolean {
  return MODELS[modelName(show.preset)].hasLand;
}

export function hasTools(settings: Settings): boolean {
  return settings.show.tools && hasLand(settings);
}
