import type { Settings } from "../../config/settings.ts";
import { type Line, textsOf } from "../../config/story.ts";
import type { Caption } from "../protocol.ts";
import { ticks } from "../river/clock.ts";
import { smoothstep } from "../river/geometry.ts";

const FADE = ticks(1);
const BREATH = ticks(0.6);
/** An answer that has had to wait this long is no longer an answer. */
const STALE = ticks(14);
/** A repeated line gives way to answers for this long. Then the newcomer that it is for comes first. */
const GRACE = ticks(5);
/** A touch after this long without one is a new visitor's, and a visitor's language lasts twice as long. */
const VISIT = ticks(45);

const WORDS = new Intl.Segmenter("en", { granularity: "word" });

/** Seconds to read a text at full strength. */
export function readingTime(text: string): number {
  const words = [...WORDS.segment(text)].filter(({ isWordLike }) => isWordLike).length;
  return Math.max(5, 2 + 0.5 * words);
}

export interface StoryState {
  /** How many lines of the opening have been told. */
  told: number;
  showing?: Omit<Caption, "opacity"> & { age: number; duration: number };
  /** The story's own clock, and when by it each line last began and each event last happened. */
  now: number;
  /** Names have an @ in front, so that none can be one of an object's own. */
  began: Record<string, number>;
  happened: Partial<Record<Line["when"] | "anyTouch" | "choice", number>>;
  /** The language that a visitor has chosen. */
  chosen?: string;
}

/** Tells the lines one at a time and never cuts one short: answers first, then repeats, then the opening. */
export class Story {
  state: StoryState = { told: 0, now: 0, began: {}, happened: {} };

  /** A caption on screen still finishes. */
  restart(skipped = 0): void {
    this.state.told = skipped;
  }

  save(): StoryState {
    return structuredClone(this.state);
  }

  note(event: "touch" | "lake" | "replay"): void {
    const { happened, now } = this.state;
    if (event !== "touch" || now - (happened.anyTouch ?? -Infinity) >= VISIT) happened[event] = now;
    if (event === "touch") happened.anyTouch = now;
  }

  /** A caption on screen begins again in the new language. */
  choose(language: string | undefined, settings: Settings["story"]): void {
    const { state } = this;
    state.chosen = language;
    if (language) state.happened.choice = state.now;
    const line = settings.lines.find(({ name }) => name === state.showing?.name);
    if (line && state.showing)
      state.showing = { ...this.#staged(line, settings), age: Math.min(state.showing.age, FADE) };
  }

  /** Advances one tick. Returns the name of a line that has just begun. */
  step(settings: Settings["story"], sinuosity: number, cutoffs: number): string | undefined {
    const { state } = this;
    state.now++;
    if (state.showing && ++state.showing.age < state.showing.duration + BREATH) return undefined;
    state.showing = undefined;
    if (state.now - Math.max(state.happened.choice ?? 0, state.happened.anyTouch ?? 0) >= 2 * VISIT)
      state.chosen = undefined;

    // The first time, a repeated line waits only half as long.
    const overdue = ({ name, every }: Line): number =>
      state.now - (state.began[`@${name}`] ?? -ticks(every / 2)) - ticks(every);
    const repeat = settings.lines
      .filter((line) => line.when === "repeat" && overdue(line) >= 0)
      .toSorted((a, b) => overdue(b) - overdue(a))[0];
    const answer = settings.lines.find(({ name, when, every }) => {
      const [at, began] = [state.happened[when] ?? -Infinity, state.began[`@${name}`] ?? -Infinity];
      return state.now - at < STALE && at > began && state.now - began >= ticks(every);
    });
    const opening = settings.lines.filter(({ when }) => when === "opening").at(state.told);
    const earned = opening && sinuosity >= opening.sinuosity && cutoffs >= opening.cutoffs ? opening : undefined;
    // A new river's first words cannot wait: it will not be straight for long.
    const urgent = repeat && overdue(repeat) >= GRACE ? repeat : undefined;
    const line = urgent ?? (state.told === 0 ? earned : undefined) ?? answer ?? repeat ?? earned;
    if (!line) return undefined;
    if (line === earned) state.told++;
    state.began[`@${line.name}`] = state.now;
    state.showing = { ...this.#staged(line, settings), age: 0 };
    return line.name;
  }

  /** Whether no words are on screen, be it only for the breath between two lines. */
  get silent(): boolean {
    const { showing } = this.state;
    return !showing || showing.age >= showing.duration;
  }

  get caption(): Caption | undefined {
    if (!this.state.showing) return undefined;
    const { age, duration, ...caption } = this.state.showing;
    return { ...caption, opacity: smoothstep(0, FADE, Math.min(age, duration - age)) };
  }

  /** A line with no words in a language is told in its first. */
  #staged(line: Line, settings: Settings["story"]): Omit<Required<StoryState>["showing"], "age"> {
    const all = textsOf(line);
    const wanted = [this.state.chosen ?? settings.language, settings.second_language].filter(Boolean);
    const languages = new Set(wanted.map((code) => (all.has(code) ? code : [...all.keys()][0])));
    const texts = Array.from(languages, (language) => ({ language, text: all.get(language)! }));
    const seconds = Math.max(line.seconds, ...texts.map(({ text }) => readingTime(text)));
    return { name: line.name, place: line.place, texts, duration: ticks(seconds) + 2 * FADE };
  }
}
