// How much water a flood brings, in the model's cubic metres a second.

export const MIN_RETURN_YEARS = 2;
export const MAX_RETURN_YEARS = 1000;

/** For a channel one world unit wide: its usual flow, and the most that it carries within its banks. */
const LOW_FLOW = 600;
const BANKFULL_FLOW = 1900;
/** What the smallest flood adds to that, and how much more each tenfold rarity adds. That is Gumbel's law for rare floods. */
const SMALLEST_EXCESS = 500;
const EXCESS_PER_DECADE = 4200;

export const PEAK_HOURS = 14;
/** The larger it is, the shorter the flood. */
const SHARPNESS = 3;
/** By then the inflow is nearly back to its usual flow. */
export const INFLOW_HOURS = 46;

export function lowFlow(channelWidth: number): number {
  return LOW_FLOW * channelWidth;
}

/** What the channel cannot carry, at a flood's peak. */
export function overbankFlow(returnYears: number): number {
  return SMALLEST_EXCESS + EXCESS_PER_DECADE * Math.log10(returnYears / MIN_RETURN_YEARS);
}

export function peakFlow(returnYears: number, channelWidth: number): number {
  return BANKFULL_FLOW * channelWidth + overbankFlow(returnYears);
}

/** A gamma curve, which rises fast and falls slowly, as real floods do. */
export function inflowAt(hours: number, returnYears: number, channelWidth: number): number {
  const time = hours / PEAK_HOURS;
  const low = lowFlow(channelWidth);
  return low + (peakFlow(returnYears, channelWidth) - low) * (time * Math.exp(1 - time)) ** SHARPNESS;
}
