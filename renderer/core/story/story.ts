import type * as z from "zod";
import type { Settings } from "#config/settings.ts";
import { filledIn, linesToTell, type StoryLine, textsOf, wordsIn } from "#config/story.ts";
import { ticks } from "../basics/ticks.ts";
import { type EventBody, VISIT_GAP } from "../events/events.ts";
import { smoothstep } from "../geometry/geometry.ts";
import { calledLine, isLateRepeat, nextLine, nextOpening, type Progress, urgentLine } from "./choose-line.ts";
import { type captionSchema, recordTriggers, storyStateSchema } from "./story-state.ts";
import { type Manner, TALKATIVE } from "./manner.ts";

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
    Object.assign(state, { told: firstLine, called: undefined });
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
    if (line && state.showing)
      this.#show(line, settings, Math.min(state.showing.age, FADE), undefined, state.showing.side);
  }

  /** Advances one tick. Returns the name of the line that starts, if one does. */
  step(
    settings: Settings["story"],
    sinuosity: number,
    cutoffs: number,
    untouchedTicks = Infinity,
    manner = TALKATIVE,
  ): string | undefined {
    const { state } = this;
    state.now++;
    const lines = linesToTell(settings);
    const progress = { sinuosity, cutoffs };
    if (!calledLine(state, lines, manner)) state.called = undefined;
    if (state.showing) {
      state.endedAt = state.now;
      this.#endEarlyIfNeeded(lines, progress, manner);
      if (++state.showing.age < state.showing.duration + GAP_BETWEEN_LINES) return undefined;
    }
    const wasInterrupted = state.showing?.interruption === "under way";
    state.showing = undefined;
    if (Math.min(state.now - state.happened.choice, untouchedTicks) >= LANGUAGE_TIMEOUT) state.chosen = undefined;

    const urgent = urgentLine(state, lines, progress, manner);
    const line = (wasInterrupted && urgent) || nextLine(state, lines, progress, urgent, manner);
    if (!line) return undefined;
    const mustFinish = line === urgent || isLateRepeat(state, line);
    if (line === nextOpening(state, lines)) state.told++;
    if (line.fact) state.subjects[line.when] = { n: manner.factOf(line.fact) ?? 1 };
    state.called = undefined;
    state.began[`@${line.name}`] = state.now;
    this.#show(line, settings, 0, mustFinish ? undefined : "allowed", manner.side);
    return line.name;
  }

  /** Shows a line as soon as it can. Of several wordings, it takes the one that has rested longest. */
  say(name: string, avoidsRepeats: boolean): void {
    this.state.called = { name, at: this.state.now, mayRepeat: !avoidsRepeats };
  }

  /** Whether the last of the opening lines has come and gone. */
  hasToldOpening(settings: Settings["story"]): boolean {
    const lines = linesToTell(settings);
    const isShowing =
      this.captionVisible && lines.some(({ name, when }) => when === "opening" && name === this.state.showing!.name);
    return !isShowing && !nextOpening(this.state, lines);
  }

  get captionVisible(): boolean {
    const { showing } = this.state;
    return showing !== undefined && showing.age < showing.duration;
  }

  get caption(): Caption | undefined {
    if (!this.state.showing) return undefined;
    const { age, duration, name, place, texts, side } = this.state.showing;
    return { name, place, texts, side, opacity: smoothstep(0, FADE, Math.min(age, duration - age)) };
  }

  /** A line ends early if it is about a bend that has gone, or if an urgent line is waiting. */
  #endEarlyIfNeeded(lines: StoryLine[], progress: Progress, manner: Manner): void {
    const { state } = this;
    const showing = state.showing!;
    const line = lines.find(({ name }) => name === showing.name);
    const left = showing.duration - showing.age;
    if (!line || left <= FADE) return;
    const isStale = line.when === "touch" && state.happened.touch === undefined;
    // An opening line is never cut short for the next, or they would come out of order.
    const urgent =
      left > NEARLY_OVER || state.called?.mayRepeat ? urgentLine(state, lines, progress, manner) : undefined;
    const mayInterrupt =
      state.called?.mayRepeat ||
      (showing.interruption === "allowed" && !(line.when === "opening" && urgent?.when === "opening"));
    if (!isStale && !(urgent && mayInterrupt)) return;
    // It fades out from the opacity that it has now.
    Object.assign(showing, { age: showing.duration - Math.min(showing.age, FADE), interruption: "under way" });
    if (line.when === "opening" && state.told > 0) state.told--;
    if (line.when === "repeat" && manner.minRepeat === 0)
      state.began[`@${line.name}`] = state.now - 2 * ticks(line.every);
  }

  /** A line that lacks a wanted language is shown in its own first language. */
  #show(line: StoryLine, settings: Settings["story"], age: number, interruption?: "allowed", side?: number): void {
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
      side,
      age,
      duration: ticks(seconds) + 2 * FADE,
      interruption,
    };
  }
}
