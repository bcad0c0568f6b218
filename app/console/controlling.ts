import { Hono } from "hono";
import * as z from "zod";
import { Refusal, refusalOf, shown } from "../../config/change.ts";
import { tracker } from "../../config/controllers.ts";
import { canonicalName } from "../../config/kinds.ts";
import { isLive, SETTINGS, valueOf } from "../../config/settings.ts";
import { languagesOf } from "../../config/story.ts";
import type { Control, Controls } from "../../renderer/console/api.ts";
import { type Command, COMMANDS } from "../../renderer/protocol.ts";
import { calibrate } from "../input/tuio/calibrator.ts";
import type { Installation } from "../installation.ts";

const OPEN_COMMANDS = ["perturb", "drag", "new", "pause", "flood", "replay"] as const;

function controlsOf({ conductor: { settings }, watched: { changed } }: Installation): Controls {
  const controls = [...SETTINGS]
    .filter(([name]) => isLive(name))
    .map(([name, schema]) => ({
      name,
      value: valueOf(settings, name),
      changed: changed.includes(name),
      schema: z.toJSONSchema(schema, { unrepresentable: "any" }),
    }));
  const trackers = settings.tuio.trackers.map(
    ({ source, sender, port }, i) => source ?? sender ?? (port ? `Port ${port}` : `Tracker ${i + 1}`),
  );
  return { controls: controls as Control[], changed, languages: languagesOf(settings.story.lines), trackers };
}

function parsed<Value>(schema: z.ZodType<Value>, body: unknown): Value {
  const result = schema.safeParse(body, { reportInput: true });
  if (!result.success) throw refusalOf("", result.error);
  return result.data;
}

async function calibrateTracker(show: Installation, index: number): Promise<void> {
  const { trackers } = show.conductor.settings.tuio;
  const all = trackers.length > 0 ? trackers : [tracker.parse({})];
  if (!all[index]) throw new Refusal("There is no such tracker.");
  if (show.calibrating) throw new Refusal("A calibration is under way already.");
  try {
    const result = await calibrate(all[index], show.inputs.table, (target, step) => {
      show.stage.target = target;
      show.calibrating = step;
    });
    if (!tracker.safeParse(result).success)
      throw new Refusal("Those four touches do not make a rectangle, so nothing has changed. Try again.");
    show.watched.change("tuio.trackers", all.with(index, result));
  } finally {
    show.stage.target = undefined;
    show.calibrating = null;
  }
}

/** The routes that change something. */
export function controlling(show: Installation): Hono {
  const { conductor, watched } = show;
  return new Hono()
    .get("/api/settings", (context) => context.json(controlsOf(show)))
    .put("/api/settings/:name", async (context) => {
      const name = canonicalName(context.req.param("name"));
      const { value } = parsed(
        z.object({ value: z.union([z.string(), z.number(), z.boolean()], { error: "a number, text, true or false" }) }),
        await context.req.json(),
      );
      conductor.submit({ type: "set", name, value: String(value) }, "touch");
      watched.change(name, valueOf(conductor.settings, name));
      return context.json(controlsOf(show));
    })
    .delete("/api/settings/:name?", (context) => {
      const name = context.req.param("name");
      if (name && !watched.changed.includes(name)) throw new Refusal(`The console has not changed ${shown(name)}.`);
      watched.revert(name ? [name] : watched.changed);
      return context.json(controlsOf(show));
    })
    .post(`/api/commands/:type{${OPEN_COMMANDS.join("|")}}`, async (context) => {
      const type = context.req.param("type") as (typeof OPEN_COMMANDS)[number];
      conductor.submit(
        { type, ...parsed<object>(COMMANDS[type].args, JSON.parse((await context.req.text()) || "{}")) } as Command,
        "touch",
      );
      return context.body(null, 204);
    })
    .post("/api/identify", (context) => {
      show.stage.identify();
      return context.body(null, 204);
    })
    .post("/api/calibration/:tracker", async (context) => {
      await calibrateTracker(show, Number(context.req.param("tracker")));
      return context.json(controlsOf(show));
    })
    .post("/api/quit", (context) => {
      // After the answer has gone.
      setTimeout(() => show.life.quit(), 200);
      return context.body(null, 204);
    });
}
