// The model's heights are those of a river 250 m wide, in metres above the valley's even slope. `Scale` converts them
// for a river of another size. docs/model.md has the sources.

export const METRES_PER_UNIT = 250;
export const VALLEY_SLOPE = 3e-4;
/** The old plain is at about 0, so this is the channel's depth. */
export const BED = -6.3;
/** Between floods, the river and its lakes stand at this level. */
export const LOW_WATER = -2.6;
/** The height at which the river leaves its bars. */
export const BAR = -2.1;
/** Clay settles, so a lake that has filled stays this much lower than the land around it. */
export const CLAY_SETTLING = 0.9;
/** In this many of the show's seconds, mud takes a hollow or a bar about two thirds of the way up to the plain. */
export const FILLING_SECONDS = 160;

/** Multiplies the model's metres and seconds. */
export interface Scale {
  length: number;
  height: number;
  time: number;
}

/** Depth follows width as in Konsoer and others (2013), and time follows from keeping the Froude number. */
export function scaleOf(widthMetres: number, widthInUnits: number): Scale {
  const length = widthMetres / widthInUnits / METRES_PER_UNIT;
  const height = (widthMetres / METRES_PER_UNIT) ** (1 / 1.41);
  return { length, height, time: length / Math.sqrt(height) };
}
