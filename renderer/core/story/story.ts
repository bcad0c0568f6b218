import type * as z from "zod";
import type { Settings } from "#config/settings.ts";
import { filledIn, linesToTell, type StoryLine, textsOf, wordsIn } from "#config/story.ts";
import { ticks } from "../basics/ticks.ts";
import { type EventBody, VISIT_GAP } from "../events/events.ts";
import { smoothstep } from "../geometry/geometry.ts";
import { isLateRepeat, nextLine, nextOpening, type Progress, urgentLine } from "./choose-line.ts";
import { type captionSchema, recordTriggers, storyStateSchema } from "./story-state.ts";

const FADE = ticks(1);
const GAP_BETWEEN_LINES = ticks(0.6);
/** A line this near its end is left to finish. */
const NEARLY_OVER = ticks(3);
/** A visitor's choice of language lasts this long after the last touch. */
const LANGUAGE_TIMEOUT = 2 * VISIT_GAP;

export type Caption = z.output<typeof captionSchema> & { opacity: number };

const WORDS = new Intl.Segmenter("en", { granularity: "word" });

/** How many seconds a text stays fully visible. */
export function readingTime(text: string): number {
  const words = [...WORDS.segment(text)].filter(({ isWordLike }) => isWordLike).length;
  return Math.max(5, 2 + 0.5 * words);
}

/** Shows the lines of the story one at a time. A line that is interrupted is shown again. */
export class Story {
  state = storyStateSchema.parse({});

  /** Starts the opening lines again, from the given one. A caption on screen still finishes. */
  restart(firstLine = 0): void {
    const { state } = this;
    Object.assign(state, { told: firstLine, toldEarly: [] });
    if (state.showing?.interruption === "allowed") state.showing.interruption = undefined;
    delete state.happened.touch;
  }

  onEvent(event: EventBody, untouchedTicks = Infinity): void {
    recordTriggers(this.state, event, untouchedTicks >= VISIT_GAP);
  }

  /** A caption on screen starts again in the new language. Undefined returns to the language in the settings. */
  chooseLanguage(language: string | undefined, settings: Settings["story"]): void {
    const { state } = this;
    state.chosen = language;
    if (language) state.happened.choice = state.now;
    const line = linesToTell(settings).find(({ name }) => name === state.showing?.name);
    if (line && state.showing) this.#show(line, settings, Math.min(state.showing.age, FADE));
  }

  /** Advances one tick. Returns the name of the line that starts, if one does. */
  step(settings: Settings["story"], sinuosity: number, cutoffs: number, untouchedTicks = Infinity): string | undefined {
    const { state } = this;
    state.now++;
    const lines = linesToTell(settings);
    const progress = { sinuosity, cutoffs };
    if (state.showing) {
      this.#endEarlyIfNeeded(lines, progress);
      if (++state.showing.age < state.showing.duration + GAP_BETWEEN_LINES) return undefined;
    }
    const wasInterrupted = state.showing?.interruption === "under way";
    state.showing = undefined;
    if (Math.min(state.now - state.happened.choice, untouchedTicks) >= LANGUAGE_TIMEOUT) state.chosen = undefined;

    const urgent = urgentLine(state, lines, progress);
    const line = (wasInterrupted && urgent) || nextLine(state, lines, progress, urgent);
    if (!line) return undefined;
    const mustFinish = line === urgent || isLateRepeat(state, line);
    if (line.when === "opening") {
      if (line === nextOpening(state, lines)) state.told++;
      else state.toldEarly.push(line.name);
    }
    state.began[`@${line.name}`] = state.now;
    this.#show(line, settings, 0, mustFinish ? undefined : "allowed");
    return line.name;
  }

  get captionVisible(): boolean {
    const { showing } = this.state;
    return showing !== undefined && showing.age < showing.duration;
  }

  get caption(): Caption | undefined {
    if (!this.state.showing) return undefined;
    const { age, duration, name, place, texts } = this.state.showing;
    return { name, place, texts, opacity: smoothstep(0, FADE, Math.min(age, duration - age)) };
  }

  /** A line ends early if it is about a bend that has gone, or if an urgent line is waiting. */
  #endEarlyIfNeeded(lines: StoryLine[], progress: Progress): void {
    const { state } = this;
    const showing = state.showing!;
    const line = lines.find(({ name }) => name === showing.name);
    const left = showing.duration - showing.age;
    if (!line || left <= FADE) return;
    const isStale = line.when === "touch" && state.happened.touch === undefined;
    const mayInterrupt = showing.interruption === "allowed" && left > NEARLY_OVER;
    if (!isStale && !(mayInterrupt && urgentLine(state, lines, progress))) return;
    // It fades out from the opacity that it has now.
    Object.assign(showing, { age: showing.duration - Math.min(showing.age, FADE), interruption: "under way" });
    if (line.when === "opening") state.told--;
    if (line.when === "repeat") state.began[`@${line.name}`] = state.now - 2 * ticks(line.every);
  }

  /** A line that lacks a wanted language is shown in its own first language. */
  #show(line: StoryLine, settings: Settings["story"], age: number, interruption?: "allowed"): void {
    const available = textsOf(line);
    const wanted = [this.state.chosen ?? settings.language, settings.second_language].filter(Boolean);
    const languages = new Set(wanted.map((code) => (available.has(code) ? code : [...available.keys()][0])));
    const subject = this.state.subjects[line.when] ?? {};
    const texts = Array.from(languages, (language) => ({
      language,
      text: filledIn(available.get(language)!, {
        ...subject,
        river: subject.river || wordsIn(language, settings.words).river,
      }),
    }));
    const seconds = Math.max(line.seconds, ...texts.map(({ text }) => readingTime(text)));
    this.state.showing = {
      name: line.name,
      place: line.place,
      texts,
      age,
      duration: ticks(seconds) + 2 * FADE,
      interruption,
    };
  }
}
