import type { Settings } from "../../config/settings.ts";
import { ticks, TICKS_PER_SECOND } from "../river/clock.ts";
import { smoothstep } from "../river/geometry.ts";

/** An opening's haste stops rising after this many seconds, in case nothing ever disturbs the straight line. */
const LONGEST_OPENING = 40;
/** After the first cutoff, haste dies away by this factor a tick: to a third in 4 s. */
const CALMING = 0.9955;
const CALM_PACE = 0.6;

const FLOOD_RISING = ticks(3);
const FLOOD_CREST = ticks(7);
const FLOOD_LENGTH = ticks(15);

/** How fast the river runs just now: the haste of its opening, and its floods. */
export class Tempo {
  haste = 0;
  /** Ticks since the last flood began. */
  sinceFlood = FLOOD_LENGTH;

  /** How high the water stands, from 0 to 1. Rivers rise fast and fall slowly. */
  get flood(): number {
    return smoothstep(0, FLOOD_RISING, this.sinceFlood) * smoothstep(FLOOD_LENGTH, FLOOD_CREST, this.sinceFlood);
  }

  /** Haste is added, since it is for the first cutoff, which a higher pace brings on by itself. */
  pace({ pace, calm }: Settings["show"]): number {
    return (pace + this.haste) * (calm ? CALM_PACE : 1);
  }

  /** Call on each tick of an opening, with the river's age in ticks. */
  hurry(age: number, hastePerSecond: number): void {
    this.haste = hastePerSecond * Math.min(age / TICKS_PER_SECOND, LONGEST_OPENING);
  }

  /** Call on each tick after it. */
  relax(): void {
    this.haste = Math.max(1e-9, this.haste * CALMING);
  }

  /** Call on every tick. It starts a flood every so many minutes, or at 0 none. */
  rain(everyMinutes: number): void {
    if (everyMinutes > 0 && this.sinceFlood >= ticks(60 * everyMinutes)) this.startFlood();
    this.sinceFlood++;
  }

  /** One that is under way runs its course. */
  startFlood(): void {
    if (this.sinceFlood >= FLOOD_LENGTH) this.sinceFlood = 0;
  }

  endFlood(): void {
    this.sinceFlood = FLOOD_LENGTH;
  }
}
