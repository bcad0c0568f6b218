import { filledIn, linesToTell, type StoryLine, type TextValues, textIn } from "#config/story.ts";
import type { Labels, Wording } from "../story/labels.ts";
import type { ShowContext } from "../visitors/show-context.ts";

export interface ChallengeContext extends ShowContext {
  readonly labels: Labels;
}

/** The story's line for a goal. A story that has none sets no such challenge. */
export function challengeLine({ settings }: ShowContext, goal: StoryLine["goal"]): StoryLine | undefined {
  return linesToTell(settings.story).find((line) => line.when === "challenge" && line.goal === goal);
}

export function wordingOf(line: StoryLine, values: TextValues): Wording {
  return (language) => filledIn(textIn(line, language), values);
}

/** What the story says when a challenge is won. */
export function praise({ settings }: ShowContext, values: TextValues): Wording[] {
  const line = linesToTell(settings.story).find(({ when }) => when === "challenge-won");
  return line ? [wordingOf(line, values)] : [];
}
