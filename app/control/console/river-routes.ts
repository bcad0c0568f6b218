import { basename } from "node:path";
import { Hono } from "hono";
import type { SettingsFiles } from "#app/data/settings/settings-files.ts";
import type { Services } from "#app/system/services.ts";
import { interpretationsOf, withSetting } from "#config/edit-settings.ts";
import { type RiverChoice, riverChoiceSchema } from "#config/river-settings.ts";
import { text } from "#config/schemas.ts";
import { DEFAULTS } from "#config/settings.ts";
import { parseInput, UserError } from "#config/user-error.ts";
import type { RiverReport, RiverResponse } from "#core/messages/console-api.ts";
import { hasLand } from "#core/models/river-constants.ts";
import { UPLOAD_PATH } from "./guards.ts";
import { RiverUploads } from "./river-uploads.ts";
import pLimit from "p-limit";
import * as z from "zod";

/** Each is held in memory while it arrives. */
const MAX_OPEN_UPLOADS = 3;
/** With no `upload`, the choice is made in the file that is in use. */
const CHOICE_BODY = z.looseObject({ upload: text(200).optional() }, { error: "a JSON object" });

/** Takes values as they were typed. One that is empty or missing is at its default. */
function parseChoice(values: Record<string, unknown>): RiverChoice {
  const given = Object.keys(riverChoiceSchema.shape).filter((key) => values[key] !== undefined && values[key] !== "");
  const candidates = (value: unknown): unknown[] => (typeof value === "string" ? interpretationsOf(value) : [value]);
  const { river } = given.reduce((all, key) => withSetting(all, `river.${key}`, ...candidates(values[key])), DEFAULTS);
  return riverChoiceSchema.parse(river);
}

/** The routes that upload, preview and apply a real river. */
export function riverRoutes(
  { settings }: Services,
  settingsFiles: SettingsFiles,
  uploads: RiverUploads,
  screenAspect: () => number,
): Hono {
  // One file is stored or read at a time, which bounds the memory and the cores that they take from the show.
  const inTurn = pLimit(1);
  let openUploads = 0;

  const describe = (): RiverResponse => {
    const { river } = settings.current;
    return {
      file: RiverUploads.originalName(basename(river.centerline)),
      name: river.map.name,
      choice: riverChoiceSchema.parse(river),
      changed: settingsFiles.changedOnConsole.includes("river.centerline"),
      lookShowsIt: hasLand(settings.current),
    };
  };

  const readChoice = async (body: unknown): Promise<{ centerline: string; choice: RiverChoice }> => {
    const { upload, ...values } = parseInput(CHOICE_BODY, body);
    const centerline = upload === undefined ? settingsFiles.riverRequest.centerline : await uploads.pathOf(upload);
    if (!centerline) throw new UserError("Upload a river's file first.");
    return { centerline, choice: parseChoice(values) };
  };

  const report = async (centerline: string, choice: RiverChoice, signal: AbortSignal): Promise<RiverReport> => {
    // A request that waited its turn may have been given up by then.
    signal.throwIfAborted();
    const { aspect } = settings.current.show;
    const request = { ...settingsFiles.riverRequest, ...choice, centerline };
    const found = await settingsFiles.courses.report(request, aspect === "auto" ? screenAspect() : aspect);
    const fileName = RiverUploads.originalName(basename(centerline));
    return { ...found, problems: found.problems.map((problem) => problem.replaceAll(centerline, () => fileName)) };
  };

  return new Hono()
    .get("/api/river", (context) => context.json(describe()))
    .post(UPLOAD_PATH, async (context) => {
      const name = context.req.query("name");
      if (!name) throw new UserError("An upload needs its file's name, as ?name=.");
      if (openUploads >= MAX_OPEN_UPLOADS) return context.text("Other files are being uploaded. Try again soon.", 429);
      openUploads++;
      try {
        const bytes = new Uint8Array(await context.req.arrayBuffer());
        return context.json({ upload: await inTurn(() => uploads.add(name, bytes, settingsFiles.riverFiles)) });
      } finally {
        openUploads--;
      }
    })
    .post("/api/river/preview", async (context) => {
      const { centerline, choice } = await readChoice(await context.req.json());
      return context.json(await inTurn(() => report(centerline, choice, context.req.raw.signal)));
    })
    .put("/api/river", async (context) => {
      const { centerline, choice } = await readChoice(await context.req.json());
      await inTurn(async () => {
        const { svg, problems } = await report(centerline, choice, context.req.raw.signal);
        if (!svg) throw new UserError(problems[0] ?? "The file has several rivers. Choose one.");
        await settingsFiles.saveRiver(centerline, choice);
      });
      return context.json(describe());
    })
    .delete("/api/river", async (context) => {
      await inTurn(() => settingsFiles.revertRiver());
      return context.json(describe());
    });
}
