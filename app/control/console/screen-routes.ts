import { Hono } from "hono";
import * as z from "zod";
import { list, oneOf, whole } from "#config/schemas.ts";
import { PLAIN_PROJECTION, projectionSchema, type ScreenSettings, screenSchema } from "#config/screen-schema.ts";
import type { SettingsStore } from "#config/settings-store.ts";
import { parseInput, UserError } from "#config/user-error.ts";
import type { ScreensResponse } from "#core/messages/venue-api.ts";
import { TEST_PATTERNS } from "#core/messages/view-config.ts";
import type { SettingsFiles } from "#app/data/settings/settings-files.ts";
import type { Desktop } from "#app/wall/displays/desktop.ts";
import { formatGeometry, layOut, type Layout, matchDisplays } from "#app/wall/displays/layout.ts";
import type { StaffOverlays } from "#app/wall/displays/staff-overlays.ts";

const SETTING = "display.screens";
const CHANGE_BODY = z.object({ screens: list(z.object({ number: whole(1, 256), projection: projectionSchema })) });
const PATTERN_BODY = z.object({ name: oneOf(TEST_PATTERNS).optional() });

export interface ScreenRouteDependencies {
  settings: Pick<SettingsStore, "current">;
  settingsFiles: Pick<SettingsFiles, "changedOnConsole" | "saveConsoleChange">;
  overlays: Pick<StaffOverlays, "showTestPattern">;
  desktop: Pick<Desktop, "displays">;
}

/** The routes that set up blending and corner pinning. */
export function screenRoutes({ settings, settingsFiles, overlays, desktop }: ScreenRouteDependencies): Hono {
  const windowsNow = (): Layout["windows"] => layOut(settings.current.display, desktop.displays()).windows;
  const describe = (): ScreensResponse => ({
    screens: windowsNow().map(({ display, placement: { part, projection = PLAIN_PROJECTION } }, i) => ({
      number: i + 1,
      at: formatGeometry(display.bounds),
      part,
      projection,
    })),
    changed: settingsFiles.changedOnConsole.includes(SETTING),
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
      await settingsFiles.saveConsoleChange(SETTING, withChanges(screens));
      return context.json(describe());
    })
    .put("/api/test-pattern", async (context) => {
      overlays.showTestPattern(parseInput(PATTERN_BODY, await context.req.json()).name);
      return context.body(null, 204);
    });
}
