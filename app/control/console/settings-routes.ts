import { type Context, Hono } from "hono";
import type { SettingsFiles } from "#app/data/settings/settings-files.ts";
import type { Services } from "#app/system/services.ts";
import type { OpeningScheduler } from "#app/wall/schedule/opening-scheduler.ts";
import { changesToday, overrideFor } from "#app/wall/schedule/todays-hours.ts";
import { flag } from "#config/schemas.ts";
import { parseInput, quoted, UserError } from "#config/user-error.ts";
import type { Calibration } from "../input/tuio/calibration.ts";
import { closedReason } from "./control-routes.ts";
import { describeSettings } from "./describe-settings.ts";
import * as z from "zod";

const VALUE = z
  .union([z.string(), z.number(), z.boolean(), z.array(z.unknown())], {
    error: "a number, text, a list, true or false",
  })
  .transform((value) => (Array.isArray(value) ? value : String(value)));
const ONE_CHANGE = z.object({ value: VALUE });
const SEVERAL_CHANGES = z.object({ values: z.record(z.string(), VALUE, { error: "a value for each setting's name" }) });

const closeError = '"now", or a time such as "21:30"';
const TODAYS_CHOICE = z.object({
  close: z.string({ error: closeError }).regex(/^(now|([01]\d|2[0-3]):[0-5]\d)$/, closeError),
  open_now: flag.default(false),
});

/** The routes that read and change settings. Each returns all the settings that the console offers. */
export function settingsRoutes(
  { clock, settings }: Services,
  settingsFiles: SettingsFiles,
  scheduler: OpeningScheduler,
  calibration: Calibration,
): Hono {
  const answer = async (context: Context, change?: Promise<void>): Promise<Response> => {
    await change;
    // So that the very next status agrees with a change of hours.
    if (change) scheduler.update();
    return context.json(describeSettings(settings.current, settingsFiles, clock.now()));
  };
  const useUsualHours = (): Promise<void> => {
    scheduler.override.set(undefined);
    return settingsFiles.revertConsoleChanges(["hours.override"]);
  };
  const save = async (values: Record<string, z.output<typeof VALUE>>): Promise<void> => {
    const before = settings.current.hours;
    await settingsFiles.saveConsoleChanges(settings.checkForConsole(Object.entries(values)));
    if (changesToday(before, settings.current.hours, clock.now())) await useUsualHours();
  };
  return new Hono()
    .get("/api/settings", (context) => answer(context))
    .put("/api/settings", async (context) =>
      answer(context, save(parseInput(SEVERAL_CHANGES, await context.req.json()).values)),
    )
    .put("/api/settings/:name", async (context) => {
      const { value } = parseInput(ONE_CHANGE, await context.req.json());
      return answer(context, save({ [context.req.param("name")]: value }));
    })
    .delete("/api/settings/:name?", (context) => {
      const name = context.req.param("name");
      const changed = settingsFiles.changedOnConsole;
      if (name && !changed.includes(name)) throw new UserError(`The console has not changed ${quoted(name)}.`);
      return answer(context, settingsFiles.revertConsoleChanges(name ? [name] : changed));
    })
    .put("/api/hours/today", async (context) => {
      const choice = parseInput(TODAYS_CHOICE, await context.req.json());
      const override = overrideFor(settings.current.hours, clock.now(), choice);
      // Staff have the last word over another system.
      scheduler.override.set(undefined);
      return answer(context, settingsFiles.saveConsoleChange("hours.override", override));
    })
    .delete("/api/hours/today", (context) => answer(context, useUsualHours()))
    .post("/api/calibration/:tracker", (context) =>
      scheduler.open
        ? answer(context, calibration.run(Number(context.req.param("tracker"))))
        : context.text(closedReason(scheduler.hours, clock.now()), 409),
    )
    .delete("/api/calibration", (context) => {
      calibration.cancel();
      return answer(context);
    });
}
