import * as z from "zod";
import type { Settings } from "../../../config/settings.ts";
import { type StoryLine, textsOf } from "../../../config/story.ts";
import type { EventBody } from "../events/events.ts";
import { smoothstep } from "../river/geometry.ts";
import { ticks } from "../river/ticks.ts";

const FADE = ticks(1);
const GAP_BETWEEN_LINES = ticks(0.6);
/** A line that responds to an event is dropped if it cannot start within this time. */
const MAX_RESPONSE_DELAY = ticks(14);
/** A repeated line lets responses go first for this long. After that it has priority. */
const MAX_REPEAT_DELAY = ticks(5);
/** A touch after this long without one is taken to be a new visitor's. */
const VISIT_GAP = ticks(45);
/** A visitor's choice of language lasts this long after the last touch. */
const LANGUAGE_TIMEOUT = 2 * VISIT_GAP;

const WORDS = new Intl.Segmenter("en", { granularity: "word" });

/** How many seconds a text stays fully visible. */
export function readingTime(text: string): number {
  const words = [...WORDS.segment(text)].filter(({ isWordLike }) => isWordLike).length;
  return Math.max(5, 2 + 0.5 * words);
}

const captionText = z.object({
  name: z.string(),
  place: z.enum(["centre", "top", "bottom"]),
  /** One language, or two side by side. */
  texts: z.array(z.object({ language: z.string(), text: z.string() })),
});
export type Caption = z.output<typeof captionText> & { opacity: number };

/** This is stored in checkpoints. */
export const storyStateSchema = z.object({
  /** How many of the opening lines have been shown. */
  told: z.number(),
  /** The caption on screen. */
  showing: captionText.extend({ age: z.number(), duration: z.number() }).optional(),
  /** The story's own tick count, which the times below use. */
  now: z.number(),
  /** When each line last started. Keys are "@" and the line's name, so that none can clash with `__proto__`. */
  began: z.record(z.string(), z.number()),
  /** When each trigger last fired. "anyTouch" and "choice" are the last touch and the last choice of language. */
  happened: z.record(z.string(), z.number()),
  /** The language that a visitor has chosen. */
  chosen: z.string().optional(),
});
type StoryState = z.output<typeof storyStateSchema>;

/** Chooses which line of the story to show. Lines come one at a time, and none is cut short. */
export class Story {
  state: StoryState = { told: 0, now: 0, began: {}, happened: {} };

  /** Starts the opening lines again, from the given one. A caption on screen still finishes. */
  restart(firstLine = 0): void {
    this.state.told = firstLine;
  }

  save(): StoryState {
    return structuredClone(this.state);
  }

  onEvent(event: EventBody): void {
    const { happened, now } = this.state;
    if (event.type === "replay") happened.replay = now;
    if (event.type === "cutoff" && event.visitor) happened.lake = now;
    if (event.type === "touch") {
      if (now - (happened.anyTouch ?? -Infinity) >= VISIT_GAP) happened.touch = now;
      happened.anyTouch = now;
    }
  }

  /** A caption on screen starts again in the new language. Undefined returns to the language in the settings. */
  chooseLanguage(language: string | undefined, settings: Settings["story"]): void {
    const { state } = this;
    state.chosen = language;
    if (language) state.happened.choice = state.now;
    const line = settings.lines.find(({ name }) => name === state.showing?.name);
    if (line && state.showing) this.#show(line, settings, Math.min(state.showing.age, FADE));
  }

  /** Advances one tick. Returns the name of the line that starts, if one does. */
  step(settings: Settings["story"], sinuosity: number, cutoffs: number): string | undefined {
    const { state } = this;
    state.now++;
    if (state.showing && ++state.showing.age < state.showing.duration + GAP_BETWEEN_LINES) return undefined;
    state.showing = undefined;
    const lastActivity = Math.max(state.happened.choice ?? 0, state.happened.anyTouch ?? 0);
    if (state.now - lastActivity >= LANGUAGE_TIMEOUT) state.chosen = undefined;

    const line = this.#nextLine(settings.lines, sinuosity, cutoffs);
    if (!line) return undefined;
    if (line.when === "opening") state.told++;
    state.began[`@${line.name}`] = state.now;
    this.#show(line, settings, 0);
    return line.name;
  }

  get captionVisible(): boolean {
    const { showing } = this.state;
    return showing !== undefined && showing.age < showing.duration;
  }

  get caption(): Caption | undefined {
    if (!this.state.showing) return undefined;
    const { age, duration, ...caption } = this.state.showing;
    return { ...caption, opacity: smoothstep(0, FADE, Math.min(age, duration - age)) };
  }

  #nextLine(lines: StoryLine[], sinuosity: number, cutoffs: number): StoryLine | undefined {
    const { now, began, happened, told } = this.state;
    // The first time, a repeated line waits only half its interval.
    const ticksOverdue = ({ name, every }: StoryLine): number =>
      now - (began[`@${name}`] ?? -ticks(every / 2)) - ticks(every);
    const [repeat] = lines
      .filter((line) => line.when === "repeat" && ticksOverdue(line) >= 0)
      .toSorted((a, b) => ticksOverdue(b) - ticksOverdue(a));
    if (repeat && ticksOverdue(repeat) >= MAX_REPEAT_DELAY) return repeat;

    const nextOpening = lines.filter(({ when }) => when === "opening").at(told);
    const isReached = nextOpening && sinuosity >= nextOpening.sinuosity && cutoffs >= nextOpening.cutoffs;
    const opening = isReached ? nextOpening : undefined;
    // The first line describes the straight river, which does not stay straight for long.
    if (opening && told === 0) return opening;

    const response = lines.find(({ name, when, every }) => {
      const triggeredAt = happened[when] ?? -Infinity;
      const lastShownAt = began[`@${name}`] ?? -Infinity;
      return now - triggeredAt < MAX_RESPONSE_DELAY && triggeredAt > lastShownAt && now - lastShownAt >= ticks(every);
    });
    return response ?? repeat ?? opening;
  }

  /** A line that lacks a wanted language is shown in its own first language. */
  #show(line: StoryLine, settings: Settings["story"], age: number): void {
    const available = textsOf(line);
    const wanted = [this.state.chosen ?? settings.language, settings.second_language].filter(Boolean);
    const languages = new Set(wanted.map((code) => (available.has(code) ? code : [...available.keys()][0])));
    const texts = Array.from(languages, (language) => ({ language, text: available.get(language)! }));
    const seconds = Math.max(line.seconds, ...texts.map(({ text }) => readingTime(text)));
    this.state.showing = { name: line.name, place: line.place, texts, age, duration: ticks(seconds) + 2 * FADE };
  }
}
