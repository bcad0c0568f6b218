// What staff can do on the console without opening a file.
import { existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { cli } from "#support/app.js";
import { PHONE, shareConsole } from "#support/console.js";
import { message } from "#support/osc.js";

const MARKUP = "/<img src=x onerror=alert(1)>";
const VIEWS = ["Hours", "Look", "History", "Words", "Sound", "Behaviour", "Our river", "Set-up", "Today", "Technician"];
shareConsole({ file: null });

/** Presses Tab until it has been round the view, and returns the controls that it never reached. */
async function unreachedByKeyboard(page) {
  await page.evaluate(() => {
    const controls = [...document.querySelectorAll("main :is(a, button, input, select, textarea, summary)")];
    window.unreached = new Set(controls.filter((control) => control.checkVisibility() && !control.disabled));
    addEventListener("focusin", ({ target }) => window.unreached.delete(target));
  });
  const left = () => page.evaluate(() => [...window.unreached].map((control) => control.outerHTML));
  // A date or a time takes several presses.
  for (let presses = 0; presses < 100 && (await left()).length > 0; presses++) await page.keyboard.press("Tab");
  return left();
}

test.for([PHONE, { width: 1280, height: 800 }])(
  "at $width px every view fits, passes an accessibility check, works by keyboard and shows no keys",
  { tags: ["slow"] },
  async (size, { staff }) => {
    const { show, page, go } = staff;
    await show.send(message(MARKUP));
    await page.setViewportSize(size);
    for (const title of VIEWS) {
      await go(title);
      await page.locator(".view section").first().waitFor();
      if (["History", "Today", "Look"].includes(title)) await page.locator(".picture img").waitFor();
      if (title === "Words") await page.locator("summary").first().waitFor();
      await staff.expectAccessible();
      // Only the technician's log may speak of keys.
      const keys =
        title === "Technician" ? null : (await page.locator("main").innerText()).match(/\b[a-z]+\.[a-z_]{3,}/);
      const unreached = size === PHONE ? await unreachedByKeyboard(page) : [];
      expect({ title, keys, unreached }).toEqual({ title, keys: null, unreached: [] });
    }
    await expect.poll(() => page.getByRole("table", { name: "Dropped" }).textContent()).toContain(MARKUP);
    expect(await page.locator("img").count()).toBe(0);
  },
);

test("every setting that a controller can change has a field, even one that the page has never heard of", async ({
  staff,
}) => {
  const { page, go, api } = staff;
  const json = await api("GET", "settings");
  const schema = { type: "number", minimum: 0, maximum: 5 };
  json.controls.push({ name: "river.new_amount", value: 2, changed: false, schema });
  await page.route("**/api/settings", (route) => route.fulfill({ json }));
  onTestFinished(() => page.unrouteAll());
  await go("Behaviour");
  expect(await page.getByRole("slider", { name: "river new amount" }).inputValue()).toBe("2");
  const shown = [];
  for (const title of ["Hours", "Look", "Words", "Sound", "Behaviour", "Technician"]) {
    await go(title);
    shown.push(...(await page.locator(".field > label").evaluateAll((labels) => labels.map(({ htmlFor }) => htmlFor))));
  }
  const ofOtherLooks = /^(survey|lidar|classic|aerial|farmland|savanna)\./;
  const missing = json.controls
    .map(({ name }) => name)
    .filter((name) => !shown.includes(name) && !ofOtherLooks.test(name));
  // These have pickers and lists of their own.
  expect(missing).toEqual(["show.setup", "show.preset", "show.programme", "hours.closed", "hours.special"]);
});

test("the week's hours and holidays are changed here, and never by OSC", async ({ staff }) => {
  const { show, page, go, press, told, setting } = staff;
  await go("Hours");
  await page.getByLabel("Friday", { exact: true }).selectOption("Between times");
  await page.getByLabel("Friday: closes").fill("13:00");
  await press("Friday: add a period");
  await page.getByLabel("Friday: opens again").fill("14:00");
  await page.getByLabel("Friday: closes again").fill("01:00");
  await page.getByLabel("Monday", { exact: true }).selectOption("Closed");
  expect(await setting("hours.monday")).toBe("");
  await staff.expectAccessible();
  await press("Save hours");
  await told("The hours are saved.");
  expect([await setting("hours.friday"), await setting("hours.monday")]).toEqual([
    "10:00-13:00, 14:00-01:00",
    "closed",
  ]);

  await page.getByRole("switch", { name: "Every year" }).click();
  await page.getByLabel("Date").fill("2031-12-25");
  await press("Add this day");
  await told("25 December, every year: closed.");
  expect(await setting("hours.special")).toEqual([{ date: "12-25", open: "closed" }]);
  await press("Remove 25 December, every year");
  await expect.poll(() => setting("hours.special")).toEqual([]);

  await show.send(message("/bend/set/hours/monday", "s", "10:00-18:00"));
  await expect.poll(async () => JSON.stringify((await show.status()).dropped)).toContain("hours/monday");
  expect(await setting("hours.monday")).toBe("closed");
});

test("a caption is previewed, reaches the wall as text, and can be restored", async ({ staff }) => {
  const { show, page, go, press, told, api } = staff;
  const wording = "Our <b>Wye</b> & its bends.";
  await go("Words");
  await page.locator("summary", { hasText: "A river begins as a straight line." }).click();
  await page.getByRole("textbox", { name: "Wording" }).fill(wording);
  await expect.poll(() => page.getByRole("figure", { name: "Preview" }).textContent()).toBe(wording);
  await staff.expectAccessible();
  await press("Save caption");
  await told("The caption is saved.");
  await api("POST", "commands/new");
  await show.page("view").locator(".caption-box", { hasText: wording }).waitFor({ timeout: 90_000 });
  await press("Restore the original");
  await press("Restore it");
  await page.locator("summary", { hasText: "A river begins as a straight line." }).waitFor();
  expect((await api("GET", "settings")).changed).toEqual([]);
});

test(
  "an export shows its progress, outlasts the page and can be cancelled; one that fails says why",
  { tags: ["slow"] },
  async ({ staff }) => {
    const { show, page, go, press, told, api } = staff;
    await go("History");
    await page.getByAltText("A sketch").waitFor();
    await press("Film");
    await page.getByLabel("Covers").selectOption("The 3 hours before");
    await page.getByLabel("File type").selectOption("webm");
    await page.getByLabel("Shape").selectOption("1:1");
    await page.getByLabel("Length in seconds").fill("6");
    await press("Make the film");
    await told("You can leave this page");
    await page.reload();
    await page.getByText(/^\d+% made$/).waitFor({ timeout: 360_000 });
    await staff.expectAccessible();
    await expect(api("POST", "exports", { format: "svg" })).rejects.toThrow("Another export is running");
    await press(/^Cancel the-bend-20[\d-]+-to-20[\d-]+\.webm$/);
    await told("The export is cancelled.");
    expect(await api("GET", "exports")).toEqual([]);
    expect(existsSync(join(show.folder, "exports")) ? readdirSync(join(show.folder, "exports")) : []).toEqual([]);

    await api("POST", "exports", { format: "svg", at: "2001-01-01" });
    await page.getByText(/could not be made. The archive has nothing at 2001/).waitFor();
    await press(/^Dismiss the-bend-2001/);
    await expect.poll(() => api("GET", "exports")).toEqual([]);
    // An export runs at the lowest priority, so on a busy machine it is slow to start.
  },
  480_000,
);

test("an export has the wall's colours, whoever set them, even while the settings file has an error", async ({
  staff,
}) => {
  const { show, api, setting } = staff;
  await api("PUT", "settings/show.preset", { value: "survey" });
  await show.send(message("/bend/set/survey/river", "s", "#123456"));
  await expect.poll(() => setting("survey.river")).toBe("#123456");
  const file = join(show.folder, "settings.toml");
  const problems = async () => (await show.status()).problems.join();
  writeFileSync(file, "[show]\npase = 2");
  await expect.poll(problems).toMatch(/pase/);
  expect(await (await fetch(`${show.url}/api/export/svg`)).text()).toContain("#123456");
  writeFileSync(file, "# none");
  await expect.poll(problems).not.toMatch(/pase/);
  await expect.poll(() => readFileSync(join(show.folder, "last-good-settings.json"), "utf8")).not.toContain("#123456");
  rmSync(file);
});

// This is last, since it leaves a password on the show.
test("a first run is set up from start to finish, with no file", async ({ staff }) => {
  const { show, page, press, told, state } = staff;
  const next = () => staff.expectAccessible().then(() => press("Next"));
  await page.getByRole("link", { name: "Set it up" }).click();
  await press(/^Classroom/);
  await expect.poll(show.status).toMatchObject({ preset: "aerial" });
  await next();
  await press(/^Survey/);
  await next();
  await page.getByLabel("Language", { exact: true }).selectOption({ label: "French (Français)" });
  await press("English");
  await next();
  await page.getByLabel("Time zone").selectOption("Europe/Paris");
  await next();
  await press("Cancel");
  await press("Save hours");
  await told("The hours are saved.");
  await next();
  await press("Show a test pattern");
  await press("End the test pattern");
  await next();
  await page.getByRole("switch", { name: "Use from phones" }).click();
  await told("Set a console password first.");
  await page.getByRole("textbox", { name: "Console password" }).fill("three plain words");
  await page.getByRole("textbox", { name: "PIN for quitting" }).fill("1234");
  for (const goBack of [() => press("Back"), () => page.goBack()]) {
    await goBack();
    await page.getByText("You have not saved “Console password” and “PIN for quitting”.").waitFor();
    await press("Cancel");
  }
  await press("Finish");
  await press("Save them");
  await told("The show is set up.");
  await page.getByLabel("Enter the new one").fill("three plain words");
  await press("Sign in");
  await expect.poll(state).toMatch(/^Running/);
  await page.getByRole("heading", { name: "Today's hours" }).waitFor();
  expect(await page.getByRole("link", { name: "Set it up" }).count()).toBe(0);

  expect(existsSync(join(show.folder, "settings.toml"))).toBe(false);
  expect(JSON.parse((await cli(["check", "--data-dir", show.folder])).stdout)).toMatchObject({
    show: { setup: "classroom", preset: "survey", loop_minutes: 0 },
    story: { language: "fr", choices: ["en"] },
    hours: { time_zone: "Europe/Paris" },
    console: { password: "(hidden)" },
    staff: { pin: "(hidden)" },
  });
});
