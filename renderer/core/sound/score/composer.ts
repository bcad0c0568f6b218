import type { Settings } from "#config/settings.ts";
import { clamp } from "../../geometry/geometry.ts";
import { valueNoise } from "../../geometry/noise.ts";
import { TICKS_PER_SECOND } from "../../basics/ticks.ts";
import { type Controls, encodeCues } from "../cues.ts";
import type { SoundFrame } from "../sound-frame.ts";
import { CHARACTERS } from "./instruments.ts";
import { LakeSounds } from "./lakes.ts";
import { Melody } from "./melody.ts";
import { NeckSounds } from "./necks.ts";
import { Score } from "./score.ts";
import { StructureSounds } from "./structures.ts";
import { TouchSounds } from "./touches.ts";

export type Levels = Pick<Settings["sound"], "volume" | "water" | "events" | "music" | "ceiling_db">;

/** The sinuosity of a grown river. */
const USUAL_SINUOSITY = 1.8;
/** A longer gap between frames is a restart, and not time that has passed. */
const MAX_ELAPSED = 0.5;
/** The water and the music fall by this share as a neck closes, to make room for it and for its cutoff. */
const TENSION_DIP = 0.4;
/** A crowd makes the river longer and cuts it more often, so everything falls by this share, to be no louder. */
const CROWD_DIP = 0.22;
/** The flow wanders by this share either way, over about this many seconds, as a real stream's does. */
const WANDER = { share: 0.25, seconds: 7 };

function flowOf({ course, pace, flood }: SoundFrame, seconds: number): number {
  const wander = 1 + WANDER.share * (2 * valueNoise(seconds / WANDER.seconds, 0, 0) - 1);
  return clamp((course.sinuosity / USUAL_SINUOSITY) * pace ** 0.4, 0.3, 1.4) * (wander + flood * (1.5 - wander));
}

/** Controls that keep the ceiling, and fade the river out. */
export function silence({ ceiling_db }: Levels): Controls {
  return { volume: 0, water: 0, events: 0, music: 0, ceiling: 10 ** (ceiling_db / 20), flow: 0, flood: 0, strips: [] };
}

/** Turns frames into cues. The same seed and the same frames give the same cues, however high their ticks are. */
export class Composer {
  readonly #score: Score;
  readonly #touches: TouchSounds;
  readonly #necks: NeckSounds;
  readonly #parts: { play(frame: SoundFrame): void }[];
  #lastTick = Infinity;

  constructor(seed: string) {
    const score = (this.#score = new Score(seed));
    this.#touches = new TouchSounds(score);
    this.#necks = new NeckSounds(score);
    this.#parts = [this.#touches, this.#necks, new LakeSounds(score), new StructureSounds(score), new Melody(score)];
  }

  compose(frame: SoundFrame, own: Levels): Float64Array {
    const gained = Object.entries(frame.gains ?? {}).map(([name, gain]) => [name, gain * own[name as keyof Levels]]);
    const levels: Levels = { ...own, ...Object.fromEntries(gained) };
    const score = this.#score;
    score.elapsed = clamp((frame.tick - this.#lastTick) / TICKS_PER_SECOND, 0, MAX_ELAPSED);
    score.seconds += score.elapsed;
    score.flow = flowOf(frame, score.seconds);
    score.character = CHARACTERS[frame.look];
    this.#lastTick = frame.tick;
    if (!frame.paused) for (const part of this.#parts) part.play(frame);

    const dip = 1 - TENSION_DIP * this.#necks.tension * Math.min(levels.events, 1);
    return encodeCues(score.notes.splice(0), {
      ...silence(levels),
      volume: frame.paused ? 0 : levels.volume * (1 - CROWD_DIP * this.#touches.crowd),
      water: levels.water * dip,
      events: levels.events,
      music: levels.music * dip,
      flow: score.flow,
      flood: frame.flood,
      strips: frame.course.strips,
    });
  }
}
