// Which line of the story comes next.
import { linesCalled, stemOf, type StoryLine, textsOf, type TextValues } from "#config/story.ts";
import { ticks } from "../basics/ticks.ts";
import type { StoryState } from "./story-state.ts";
import type { Manner } from "./manner.ts";

/** A line that responds to an event is dropped if it cannot start within this time. */
const MAX_RESPONSE_DELAY = ticks(14);
/** A line about something that is over in a moment has less time, so it may interrupt another. */
const MAX_URGENT_DELAY = ticks(6);
const URGENT_TRIGGERS = new Set([
  "lake",
  "cutoff",
  "flood",
  "town-lost",
  "town-stranded",
  "river-history",
  "river-present",
]);
/** The triggers whose lines a quiet show keeps back, and those whose lines are told however lately they were. */
const KEPT_BACK = /^(cutoff|flood|town-)/;
const ALWAYS_TOLD = /^river-/;
/** The answer to a touch waits this long, in case it is the start of a stroke that cuts its bend off. */
const TOUCH_ANSWER_DELAY = ticks(0.8);
/** A repeated line lets responses go first for this long. After that it has priority. */
const MAX_REPEAT_DELAY = ticks(5);

/** How far the current river has got. */
export interface Progress {
  sinuosity: number;
  cutoffs: number;
}

const hasReached = (line: StoryLine, { sinuosity, cutoffs }: Progress): boolean =>
  sinuosity >= line.sinuosity && cutoffs >= line.cutoffs;

/** The first time, a repeated line waits only half its interval. */
function ticksOverdue({ now, began }: StoryState, { name, every }: StoryLine): number {
  return now - (began[`@${name}`] ?? -ticks(every / 2)) - ticks(every);
}

export function isLateRepeat(state: StoryState, line: StoryLine): boolean {
  return line.when === "repeat" && ticksOverdue(state, line) >= MAX_REPEAT_DELAY;
}

const lastShown = ({ began }: StoryState, { name }: StoryLine): number => began[`@${name}`] ?? -Infinity;

/** Of lines that say the same thing, the one that has rested longest. Undefined if none has rested for `rest` ticks. */
function freshest(state: StoryState, lines: StoryLine[], rest: (line: StoryLine) => number): StoryLine | undefined {
  const rested = lines.filter((line) => state.now - lastShown(state, line) >= rest(line));
  return rested.reduce<StoryLine | undefined>(
    (best, line) => (best && lastShown(state, best) <= lastShown(state, line) ? best : line),
    undefined,
  );
}

/** Of the wordings that need nothing that is unknown of a real river, those that say most. */
function bestInformed(wordings: StoryLine[], known: TextValues = {}): StoryLine[] {
  const needs = (line: StoryLine): (keyof TextValues)[] =>
    (["river", "n"] as const).filter((key) => [...textsOf(line).values()].some((text) => text.includes(`{${key}}`)));
  const usable = wordings.filter((line) => needs(line).every((key) => known[key]));
  return usable.filter((line) => usable.every((other) => needs(other).length <= needs(line).length));
}

/** A line whose trigger has fired within so many ticks, and has not been answered by it or by its other wordings. */
function triggeredLine(
  state: StoryState,
  lines: StoryLine[],
  within: number,
  { minRepeat }: Manner,
): StoryLine | undefined {
  const { now, happened } = state;
  for (const { name, when, every } of lines) {
    const triggeredAt = happened[when] ?? -Infinity;
    if (now - triggeredAt >= within || (when === "touch" && now - triggeredAt <= TOUCH_ANSWER_DELAY)) continue;
    const wordings = lines.filter((line) => line.when === when && stemOf(line.name) === stemOf(name));
    const answeredAt = Math.max(...wordings.map((line) => lastShown(state, line)));
    if (triggeredAt <= answeredAt || now - answeredAt < ticks(every)) continue;
    const line = freshest(
      state,
      when.startsWith("river-") ? bestInformed(wordings, state.subjects[when]) : wordings,
      () => (ALWAYS_TOLD.test(when) ? 0 : minRepeat),
    );
    if (line) return line;
  }
  return undefined;
}

export function nextOpening(state: StoryState, lines: StoryLine[]): StoryLine | undefined {
  return lines.filter(({ when }) => when === "opening").at(state.told);
}

/** The line that was called for, unless it has waited too long. */
export function calledLine(state: StoryState, lines: StoryLine[], { minRepeat }: Manner): StoryLine | undefined {
  const { called, now } = state;
  if (!called || now - called.at > MAX_RESPONSE_DELAY) return undefined;
  return freshest(state, linesCalled(lines, called.name), () => (called.mayRepeat ? 0 : minRepeat));
}

/** A line that was called for, or is about something that has just happened. It may interrupt another. */
export function urgentLine(
  state: StoryState,
  lines: StoryLine[],
  progress: Progress,
  manner: Manner,
): StoryLine | undefined {
  const called = calledLine(state, lines, manner);
  if (called || manner.isSilent) return called;
  const opening = nextOpening(state, lines);
  const isAtCutoff = state.now - (state.happened.cutoff ?? -Infinity) < MAX_URGENT_DELAY;
  if (isAtCutoff && opening && opening.cutoffs > 0 && hasReached(opening, progress)) return opening;
  const candidates = lines.filter(
    (line) =>
      URGENT_TRIGGERS.has(line.when) &&
      (line.when !== "cutoff" || hasReached(line, progress)) &&
      !(manner.isQuiet && KEPT_BACK.test(line.when)),
  );
  return triggeredLine(state, candidates, MAX_URGENT_DELAY, manner);
}

/** The most overdue of the lines that repeat. */
function repeatedLine(state: StoryState, lines: StoryLine[], manner: Manner): StoryLine | undefined {
  if (manner.isQuiet || state.now - state.endedAt < manner.gap) return undefined;
  const repeats = lines.filter(
    (line) => line.when === "repeat" && (manner.mayInvite || stemOf(line.name) !== "invitation"),
  );
  const stems = [...new Set(repeats.map(({ name }) => stemOf(name)))].map((stem) => linesCalled(repeats, stem));
  const overdue = (wordings: StoryLine[]): number => Math.min(...wordings.map((line) => ticksOverdue(state, line)));
  for (const wordings of stems.filter((one) => overdue(one) >= 0).toSorted((a, b) => overdue(b) - overdue(a))) {
    const line = freshest(state, wordings, () => manner.minRepeat);
    if (line && (!line.fact || manner.factOf(line.fact) !== undefined)) return line;
    // It has nothing to say yet, so it waits another turn.
    if (line) state.began[`@${line.name}`] = state.now;
  }
  return undefined;
}

/** `urgent` is the result of `urgentLine`. */
export function nextLine(
  state: StoryState,
  lines: StoryLine[],
  progress: Progress,
  urgent: StoryLine | undefined,
  manner: Manner,
): StoryLine | undefined {
  if (manner.isSilent || state.called) return urgent;
  const repeat = repeatedLine(state, lines, manner);
  if (repeat && manner.gap === 0 && isLateRepeat(state, repeat)) return repeat;
  if (urgent) return urgent;

  const next = nextOpening(state, lines);
  const opening = next && hasReached(next, progress) ? next : undefined;
  // The first line describes the straight river, which does not stay straight for long.
  if (opening && state.told === 0) return opening;
  const responses = lines.filter(({ when }) => !URGENT_TRIGGERS.has(when));
  return triggeredLine(state, responses, MAX_RESPONSE_DELAY, manner) ?? repeat ?? opening;
}
