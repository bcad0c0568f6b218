import { Hono } from "hono";
import * as z from "zod";
import { canonicalName } from "../../config/schemas.ts";
import type { SettingsStore } from "../../config/settings-store.ts";
import { isLive, type Settings, SETTINGS, settingValue } from "../../config/settings.ts";
import { languagesOf } from "../../config/story.ts";
import { parseInput, quoted, UserError } from "../../config/user-error.ts";
import type { SettingControl, SettingsResponse } from "../../renderer/core/messages/console-api.ts";
import type { Calibration } from "../input/tuio/calibration.ts";
import type { SettingsFiles } from "../settings/settings-files.ts";

const CHANGE_BODY = z.object({
  value: z.union([z.string(), z.number(), z.boolean()], { error: "a number, text, true or false" }),
});

export interface SettingsRouteDependencies {
  settings: Pick<SettingsStore, "current" | "setLive">;
  settingsFiles: Pick<SettingsFiles, "changedOnConsole" | "saveConsoleChange" | "revertConsoleChanges">;
  calibration: Pick<Calibration, "run">;
}

function describeSettings(settings: Settings, changed: string[]): SettingsResponse {
  const controls = [...SETTINGS]
    .filter(([name]) => isLive(name))
    .map(([name, schema]) => ({
      name,
      value: settingValue(settings, name),
      changed: changed.includes(name),
      schema: z.toJSONSchema(schema, { unrepresentable: "any" }),
    }));
  const trackers = settings.tuio.trackers.map(
    ({ source, sender, port }, i) => source ?? sender ?? (port ? `Port ${port}` : `Tracker ${i + 1}`),
  );
  return { controls: controls as SettingControl[], changed, languages: languagesOf(settings.story.lines), trackers };
}

/** The routes that read and change settings. Each returns all the live settings. */
export function settingsRoutes({ settings, settingsFiles, calibration }: SettingsRouteDependencies): Hono {
  const describe = (): SettingsResponse => describeSettings(settings.current, settingsFiles.changedOnConsole);
  return new Hono()
    .get("/api/settings", (context) => context.json(describe()))
    .put("/api/settings/:name", async (context) => {
      const name = canonicalName(context.req.param("name"));
      const { value } = parseInput(CHANGE_BODY, await context.req.json());
      settings.setLive(name, String(value));
      await settingsFiles.saveConsoleChange(name, settingValue(settings.current, name));
      return context.json(describe());
    })
    .delete("/api/settings/:name?", async (context) => {
      const name = context.req.param("name");
      const changed = settingsFiles.changedOnConsole;
      if (name && !changed.includes(name)) throw new UserError(`The console has not changed ${quoted(name)}.`);
      await settingsFiles.revertConsoleChanges(name ? [name] : changed);
      return context.json(describe());
    })
    .post("/api/calibration/:tracker", async (context) => {
      await calibration.run(Number(context.req.param("tracker")));
      return context.json(describe());
    });
}
