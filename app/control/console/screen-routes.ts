import { Hono } from "hono";
import type { SettingsFiles } from "#app/data/settings/settings-files.ts";
import type { Services } from "#app/system/services.ts";
import type { Desktop } from "#app/wall/displays/desktop.ts";
import { formatGeometry, layOut, type Layout, matchDisplays } from "#app/wall/displays/layout.ts";
import { list, whole } from "#config/schemas.ts";
import { PLAIN_PROJECTION, projectionSchema, screenSchema, type ScreenSettings } from "#config/screen-schema.ts";
import { parseInput, UserError } from "#config/user-error.ts";
import type { ScreensResponse } from "#core/messages/console-api.ts";
import * as z from "zod";

const SETTING = "display.screens";
const CHANGE_BODY = z.object({ screens: list(z.object({ number: whole(1, 256), projection: projectionSchema })) });

/** The routes that set up blending and corner pinning. */
export function screenRoutes({ settings }: Services, files: SettingsFiles, desktop: Desktop): Hono {
  const windowsNow = (): Layout["windows"] => layOut(settings.current.display, desktop.displays()).windows;
  const describe = (): ScreensResponse => ({
    screens: windowsNow().map(({ display, placement: { part, projection = PLAIN_PROJECTION } }, i) => ({
      number: i + 1,
      at: formatGeometry(display.bounds),
      part,
      projection,
    })),
    changed: files.changedOnConsole.includes(SETTING),
  });

  /** If the settings name none of the displays, all are listed first, so that a later change of mode can use them. */
  function withChanges(changes: z.output<typeof CHANGE_BODY>["screens"]): ScreenSettings[] {
    const displays = desktop.displays();
    const { windows } = layOut(settings.current.display, displays);
    const listed = settings.current.display.screens;
    const screens = matchDisplays(listed, displays).some(Boolean)
      ? [...listed]
      : displays.map((display) => screenSchema.parse({ at: formatGeometry(display.bounds) }));
    const found = matchDisplays(screens, displays);
    for (const { number, projection } of changes) {
      if (number > windows.length) throw new UserError(`The show has no display ${number} now.`);
      const i = found.indexOf(windows[number - 1].display);
      screens[i] = { ...screens[i], ...projection };
    }
    return screens;
  }

  return new Hono()
    .get("/api/screens", (context) => context.json(describe()))
    .put("/api/screens", async (context) => {
      const { screens } = parseInput(CHANGE_BODY, await context.req.json());
      await files.saveConsoleChange(SETTING, withChanges(screens));
      return context.json(describe());
    });
}
