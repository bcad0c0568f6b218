import { expect, test } from "vitest";
import { screenRoutes } from "#app/control/console/screen-routes.ts";
import { layOut } from "#app/wall/displays/layout.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { settingsWith } from "#support/settings.js";

test("adjusting the one display in use leaves the other for a later span", async () => {
  const displays = [0, 1000].map((x) => ({ id: x, label: "", bounds: { x, y: 0, width: 1000, height: 500 } }));
  const settings = new SettingsStore(settingsWith({ "display.mode": "single" }));
  const routes = screenRoutes(
    { settings },
    { changedOnConsole: [], saveConsoleChange: (name, value) => settings.apply([[name, value]]) },
    { displays: () => displays },
  );
  const [screen] = (await (await routes.request("/api/screens")).json()).screens;
  const projection = { ...screen.projection, gamma: 2.4 };
  const body = JSON.stringify({ screens: [{ number: 1, projection }] });
  expect((await routes.request("/api/screens", { method: "PUT", body })).status).toBe(200);

  const { windows } = layOut({ ...settings.current.display, mode: "span" }, displays);
  expect(windows.map(({ display }) => display)).toEqual(displays);
  expect(windows[0].placement.projection).toEqual(projection);
});
