import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished } from "vitest";
import { launchSmall } from "./app.js";
import { batchesOf, fill } from "./archive.js";
import { openBrowserWithoutGpu } from "./browser.js";
import { cleanUpAfterAll } from "./clean-up.js";
import { scratchFolder } from "./folders.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
export const PHONE = { width: 375, height: 700 };
/** The archive has one minute of river, from this time. */
export const ARCHIVE_START = Date.now() - 7_200_000;
let batches;

/** A show, and its console in a phone's browser. `file` is its settings file; with null, it has none. */
export async function openConsole({ file = "", onFinished = onTestFinished, ...options } = {}) {
  const folder = scratchFolder(onFinished);
  fill(folder, (batches ??= [...batchesOf(60, { start: ARCHIVE_START })]));
  if (file !== null) writeFileSync(join(folder, "settings.toml"), file);
  const show = await launchSmall({ folder, onFinished, ...options });
  const { page, close } = await openBrowserWithoutGpu();
  onFinished(close);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.setDefaultTimeout(60_000);
  await page.setViewportSize(PHONE);
  await page.goto(show.url);

  const staff = {
    show,
    page,
    errors,
    press: (name) => page.getByRole("button", { name, exact: true }).click(),
    told: (words) => expect.poll(() => page.getByRole("alert").textContent()).toMatch(words),
    state: () => page.locator("header").getByRole("status").textContent(),
    go: async (title) => {
      const link = page.getByRole("navigation").getByRole("link", { name: title, exact: true });
      if (await link.isVisible()) await link.click();
      else await staff.go("More").then(() => page.locator(".menu a", { hasText: new RegExp(`^${title}`) }).click());
      await page.getByRole("heading", { level: 1, name: title }).waitFor();
    },
    async expectAccessible() {
      if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
      const found = await page.evaluate(async () => ({
        violations: (await window.axe.run()).violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`),
        overflows: document.documentElement.scrollWidth > innerWidth,
      }));
      expect(found).toEqual({ violations: [], overflows: false });
    },
    /** Calls a route, and returns its JSON if it has any. */
    async api(method, path, body) {
      const response = await fetch(`${staff.show.url}/api/${path}`, { method, body: body && JSON.stringify(body) });
      if (!response.ok) throw new Error(await response.text());
      return response.status === 204 ? undefined : response.json();
    },
    setting: async (name) =>
      (await staff.api("GET", "settings")).controls.find((control) => control.name === name).value,
    /** Stops the show, runs `meanwhile`, and starts it again at the same address. */
    async restart(meanwhile) {
      await staff.show.close();
      await meanwhile?.();
      staff.show = await launchSmall({ folder, onFinished, ...options, settings: show.ports });
    },
  };
  return staff;
}

/** One show and one browser for a whole file. Each test starts on a fresh page, with the console's changes undone. */
export function shareConsole(options) {
  const onFinished = cleanUpAfterAll();
  let staff;
  beforeEach(async (context) => {
    context.staff = staff ??= await openConsole({ ...options, onFinished });
    await staff.api("DELETE", "settings");
    await expect.poll(() => staff.api("POST", "commands/pause", { paused: false })).toBeUndefined();
    await staff.page.setViewportSize(PHONE);
    await staff.page.goto(staff.show.url);
    await expect.poll(staff.state).toMatch(/^Running/);
  });
  afterEach(() => expect(staff.errors.splice(0)).toEqual([]));
}
