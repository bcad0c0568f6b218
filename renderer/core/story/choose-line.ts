// Which line of the story comes next.
import type { StoryLine } from "#config/story.ts";
import { ticks } from "../basics/ticks.ts";
import type { StoryState } from "./story-state.ts";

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
  "challenge-won",
  "river-history",
  "river-present",
]);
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

/** Whether a line's trigger has fired since it was last shown, and within so many ticks. */
function isTriggered(state: StoryState, { name, when, every }: StoryLine, within: number): boolean {
  const { now, began, happened, subjects } = state;
  const triggeredAt = happened[when] ?? -Infinity;
  const lastShownAt = began[`@${name}`] ?? -Infinity;
  if (when === "touch" && now - triggeredAt <= TOUCH_ANSWER_DELAY) return false;
  if ((subjects[when]?.line ?? name) !== name) return false;
  return now - triggeredAt < within && triggeredAt > lastShownAt && now - lastShownAt >= ticks(every);
}

/** This also moves `state.told` past the lines that were told early. */
export function nextOpening(state: StoryState, lines: StoryLine[]): StoryLine | undefined {
  const openings = lines.filter(({ when }) => when === "opening");
  while (state.toldEarly.includes(openings[state.told]?.name)) state.told++;
  return openings.at(state.told);
}

/** A line about something that has just happened, which may interrupt another. */
export function urgentLine(state: StoryState, lines: StoryLine[], progress: Progress): StoryLine | undefined {
  const { now, happened, told, toldEarly } = state;
  const isAtCutoff = now - (happened.cutoff ?? -Infinity) < MAX_URGENT_DELAY;
  const untold = isAtCutoff ? lines.filter(({ when }) => when === "opening").slice(told) : [];
  return (
    untold.find((line) => line.cutoffs > 0 && hasReached(line, progress) && !toldEarly.includes(line.name)) ??
    lines.find(
      (line) =>
        URGENT_TRIGGERS.has(line.when) &&
        (line.when !== "cutoff" || hasReached(line, progress)) &&
        isTriggered(state, line, MAX_URGENT_DELAY),
    )
  );
}

/** `urgent` is the result of `urgentLine`. */
export function nextLine(
  state: StoryState,
  lines: StoryLine[],
  progress: Progress,
  urgent: StoryLine | undefined,
): StoryLine | undefined {
  const [repeat] = lines
    .filter((line) => line.when === "repeat" && ticksOverdue(state, line) >= 0)
    .toSorted((a, b) => ticksOverdue(state, b) - ticksOverdue(state, a));
  if (repeat && isLateRepeat(state, repeat)) return repeat;
  if (urgent) return urgent;

  const next = nextOpening(state, lines);
  const opening = next && hasReached(next, progress) ? next : undefined;
  // The first line describes the straight river, which does not stay straight for long.
  if (opening && state.told === 0) return opening;
  const response = lines.find(
    (line) => !URGENT_TRIGGERS.has(line.when) && isTriggered(state, line, MAX_RESPONSE_DELAY),
  );
  return response ?? repeat ?? opening;
}
