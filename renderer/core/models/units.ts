// Converts the model's widths and steps into metres and years. docs/model.md has the calibration.
import type { Settings } from "#config/settings.ts";
import type { Meander } from "../river/meander.ts";
import { floodedRate } from "../river/migration.ts";
import { MIGRATION_RATE } from "./river-constants.ts";

/** The width of a river that no setting describes: about that of the rivers that the years are calibrated on. */
const DEFAULT_WIDTH_METRES = 250;
const DEFAULT_WIDTHS_PER_YEAR = 0.017;
/** A fader passes through slower rates on its way to 0, and the count of years would leap. */
const MIN_WIDTHS_PER_YEAR = 0.0005;
/** How far an average bank moves, as a fraction of the migration rate. */
export const MEAN_BANK_SHARE = 0.212;

export function riverWidthMetres({ width_m }: Settings["river"]): number {
  return width_m || DEFAULT_WIDTH_METRES;
}

/** The rate that a value of `river.widths_per_year` asks for. Undefined if it leaves that to the river. */
export function chosenRate(setting = 0): number | undefined {
  return setting > 0 ? Math.max(setting, MIN_WIDTHS_PER_YEAR) : undefined;
}

/** How far an average bank of an invented river moves. */
export function widthsPerYear({ widths_per_year }: Settings["river"]): number {
  return chosenRate(widths_per_year) ?? DEFAULT_WIDTHS_PER_YEAR;
}

/** How far an average bank moves in the river's next step, in widths. It follows the pace, and is 0 in a flood. */
export function bankMovePerStep(river: Meander): number {
  return (MEAN_BANK_SHARE * floodedRate(river)) / river.width;
}

/** About how many years a tick takes, at some pace. */
export function usualYearsPerTick(pace: number, river: Settings["river"]): number {
  return (MEAN_BANK_SHARE * MIGRATION_RATE * pace) / widthsPerYear(river);
}
