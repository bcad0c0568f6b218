import { cueSchema, MAX_CUES, type Programme, programmeSchema } from "#config/programme.ts";
import { parseInput, UserError } from "#config/user-error.ts";
import { checkCue } from "#core/programme/cues.ts";
import { canonicalName } from "#config/schemas.ts";
import type { StoryLine } from "#config/story.ts";
import { readTomlEntries } from "./toml-file.ts";

/** Reads and checks a file of programmes. Each error names its line, and is passed to `onError`. */
export function readProgrammes(
  file: string,
  lines: readonly StoryLine[],
  onError: (message: string) => void,
): Programme[] {
  const programmes: Programme[] = [];
  for (const { name, value, line, isListItem } of readTomlEntries(file) ?? []) {
    try {
      const table = canonicalName(name)
        .replace(/^programs?(mes?)?/, "programme")
        .replace(/\.cues$/, ".cue");
      if (!isListItem || !["programme", "programme.cue"].includes(table))
        throw new UserError(
          "a programme file holds only [[programme]] and [[programme.cue]] tables, each in double brackets",
        );
      if (table === "programme") programmes.push(parseInput(programmeSchema, value));
      else if (programmes.length === 0) throw new UserError("a cue needs a [[programme]] above it");
      const programme = programmes.at(-1)!;
      const added = table === "programme" ? [...programme.cue] : [parseInput(cueSchema, value)];
      if (table !== "programme" && programme.cue.push(...added) > MAX_CUES)
        throw new UserError(`a programme can have ${MAX_CUES} cues at most`);
      for (const cue of added) checkCue(cue, programme, lines);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      onError(`${file}:${line}: ${error.message.replace(/\.?$/, ".")}`);
      if (programmes.at(-1)?.cue.length === MAX_CUES + 1) break;
    }
  }
  if (programmes.length === 0) onError(`${file} has no [[programme]].`);
  return programmes;
}
