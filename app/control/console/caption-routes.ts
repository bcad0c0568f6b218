import pLimit from "p-limit";
import { type Context, Hono } from "hono";
import type { SettingsFiles } from "#app/data/settings/settings-files.ts";
import type { Services } from "#app/system/services.ts";
import { appliesTo, MAX_LINE_LENGTH } from "#config/caption-edits.ts";
import { languagesOf, linesToTell, placeholderFault, type StoryLine, textsOf } from "#config/story.ts";
import { parseInput, quoted, UserError } from "#config/user-error.ts";
import type { EditableCaption } from "#core/messages/console-api.ts";
import * as z from "zod";

const error = `from 1 to ${MAX_LINE_LENGTH} characters long`;
const EDIT_BODY = z.object({ text: z.string({ error }).trim().min(1, error).max(MAX_LINE_LENGTH, error) });

/** The routes that reword the story's lines. Each returns all the lines. */
export function captionRoutes({ settings }: Services, settingsFiles: SettingsFiles): Hono {
  const inTurn = pLimit(1);
  const originalLines = (): StoryLine[] => linesToTell({ ...settings.current.story, edits: [] });

  function describe(): EditableCaption[] {
    const originals = originalLines();
    return linesToTell(settings.current.story).map((line, i) => ({
      name: line.name,
      when: line.when,
      place: line.place,
      texts: Object.fromEntries(textsOf(line)),
      originals: Object.fromEntries(textsOf(originals[i])),
    }));
  }

  /** With no `text`, the story's own wording comes back. */
  async function reword(context: Context, text?: string): Promise<Response> {
    const { name, language } = context.req.param();
    const line = originalLines().find((candidate) => candidate.name === name);
    if (!line) throw new UserError(`The story has no line called ${quoted(name)}.`);
    if (!languagesOf(originalLines()).includes(language))
      throw new UserError(`The story is not told in ${quoted(language)}.`);
    const fault = text && placeholderFault(line, text);
    if (fault) throw new UserError(`The caption must be ${fault}.`);
    const was = textsOf(line).get(language) ?? "";
    const others = settings.current.story.edits.filter((edit) => edit.language !== language || !appliesTo(line, edit));
    const edits = text === undefined || text === was ? others : [...others, { name, language, was, text }];
    await (edits.length > 0
      ? settingsFiles.saveConsoleChange("story.edits", edits)
      : settingsFiles.revertConsoleChanges(["story.edits"]));
    return context.json(describe());
  }

  return new Hono()
    .get("/api/captions", (context) => context.json(describe()))
    .put("/api/captions/:name/:language", async (context) => {
      const { text } = parseInput(EDIT_BODY, await context.req.json());
      return inTurn(() => reword(context, text));
    })
    .delete("/api/captions/:name/:language", (context) => inTurn(() => reword(context)));
}
