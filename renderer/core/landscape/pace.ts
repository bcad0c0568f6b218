import type { Settings } from "../../../config/settings.ts";
import { TICKS_PER_SECOND } from "../basics/ticks.ts";

/** The boost stops growing after this many seconds, in case nothing ever disturbs the straight line. */
const MAX_BOOST_SECONDS = 40;
/** After the first cutoff, the boost is multiplied by this each tick, which takes it to a third in 4 s. */
const BOOST_DECAY = 0.9955;
const CALM_FACTOR = 0.6;

/** How fast the river migrates. A straight river is sped up until its first cutoff, so that visitors see one soon. */
export class Pace {
  boost = 0;

  /** A multiple of the normal rate. The boost is added, not multiplied, since a fast river needs less help. */
  factor({ pace, calm }: Settings["show"]): number {
    return (pace + this.boost) * (calm ? CALM_FACTOR : 1);
  }

  /** Call on each tick before the first cutoff, with the river's age in ticks. */
  growBoost(age: number, boostPerSecond: number): void {
    this.boost = boostPerSecond * Math.min(age / TICKS_PER_SECOND, MAX_BOOST_SECONDS);
  }

  /** Call on each tick after the first cutoff. */
  decayBoost(): void {
    this.boost = Math.max(1e-9, this.boost * BOOST_DECAY);
  }
}
