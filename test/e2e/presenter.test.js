import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRequire } from "node:module";
import { expect, onTestFinished, test } from "vitest";
import { launchSmall } from "#support/app.js";
import { openBrowserWithoutGpu } from "#support/browser.js";
import { message } from "#support/osc.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const SLOW = { timeout: 90_000 };

async function expectAccessible(page) {
  await page.evaluate(AXE);
  for (const width of [375, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    const violations = await page.evaluate(async () => (await window.axe.run()).violations);
    expect(violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
  }
}

test("the presenter zooms, tilts and chooses a place", async () => {
  const show = await launchSmall({ args: ["--setup", "classroom", "--preset", "night"] });
  const { page, close } = await openBrowserWithoutGpu();
  onTestFinished(close);
  await page.goto(`${show.url}/presenter`);
  const pose = () =>
    expect.poll(async () => (await (await fetch(`${show.url}/api/presenter/status`)).json()).camera.pose);
  await page.getByRole("slider", { name: /^Zoom/ }).fill("100");
  await pose().toMatchObject({ widths: expect.closeTo(8), tilt: 0 });
  await page.getByRole("slider", { name: /^Tilt/ }).fill("60");
  await page.getByRole("button", { name: "Turn right" }).click();
  await pose().toMatchObject({ widths: expect.closeTo(8), tilt: 60, heading: 45 });
  await page.getByRole("button", { name: "Whole river" }).click();
  await pose().toMatchObject({ widths: expect.closeTo(100), tilt: 0 });
  await page.getByText("Zoom: 100 river widths across").waitFor();
  await page.getByRole("button", { name: "Look at" }).click();
  const { width, height } = await page.getByRole("application").boundingBox();
  await page.getByRole("application").click({ position: { x: 0.25 * width, y: 0.5 * height } });
  await pose().toMatchObject({ x: expect.closeTo(0.25, 1), widths: expect.closeTo(28.3, 0) });
});

test("a lesson is given by keyboard, and its saved scene outlasts a restart", { tags: ["slow"] }, async () => {
  const options = { args: ["--setup", "classroom", "--preset", "night"] };
  const show = await launchSmall(options);
  const { page, close } = await openBrowserWithoutGpu();
  onTestFinished(close);
  await page.goto(`${show.url}/presenter`);
  const press = (name) => page.getByRole("button", { name, exact: true }).press("Enter");
  const pad = () => page.getByRole("application");
  const told = () => page.getByRole("alert").textContent();
  const onWall = (selector) => expect.poll(() => show.page("view").locator(selector).allTextContents(), SLOW);

  await press("A town at risk");
  await onWall(".town").toHaveLength(1);
  await press("Cut bank");
  await onWall(".label").toEqual([expect.stringMatching(/^Cut bank/)]);
  await page.getByRole("application").press("Enter");
  await onWall(".presenter-pointer").toHaveLength(1);
  await press("Compare with and without");
  await expect.poll(told).toMatch(/nothing to compare yet/);

  await press("Levee");
  await page.getByRole("application").press("Enter");
  await page.getByRole("textbox").fill("<b>Ours</b>");
  await press("Save");
  await page.getByRole("button", { name: "Delete <b>Ours</b>" }).waitFor();
  await press("Compare with and without");
  await onWall(".comparison").toEqual([expect.stringMatching(/WithWithoutLand lost here.*km²/)]);
  await page.getByRole("table").waitFor();
  await expectAccessible(page);
  await page.setViewportSize({ width: 768, height: 1024 });
  await page.getByRole("button", { name: "Whole river" }).scrollIntoViewIfNeeded();
  for (const name of ["Stop comparing", "Lock visitors out", "End the lesson"])
    expect((await page.getByRole("button", { name }).boundingBox()).y).toBeGreaterThanOrEqual(0);
  await press("Cross-section");
  await press("Flood");
  await onWall(".what-if .graph").toEqual([
    expect.stringMatching(/^Flood/),
    expect.stringMatching(/^Across the valley/),
  ]);
  await page.getByRole("slider", { name: /^Look back/ }).fill("-3");
  await page.getByText("Labels come back").waitFor();
  await pad().press("Enter");
  await expect.poll(told).toMatch(/showing the past/);
  await press("Play");

  await press("Bend");
  await pad().hover();
  await page.mouse.down();
  const [lift] = await Promise.all([
    page.waitForRequest("**/lift"),
    pad().dispatchEvent("pointercancel", { pointerId: 1 }),
  ]);
  await page.mouse.up();
  expect(lift.postDataJSON()).toMatchObject({ x: expect.closeTo(0.5, 1), y: expect.closeTo(0.5, 1) });
  await press("End the lesson");
  await onWall(".comparison").toEqual([]);

  await page.goto(`${show.url}/report`);
  await page.getByRole("heading", { name: "Day by day" }).waitFor();
  await expectAccessible(page);
  expect(await (await fetch(`${show.url}/api/report.csv`)).text()).toMatch(
    /^date,visits,median_seconds,[^]*\ntotal,0,,0,/,
  );

  await show.close();
  const again = await launchSmall({ ...options, folder: show.folder });
  await again.send(message("/bend/scene", "s", "<B>ours</B>"));
  const lesson = async () => (await (await fetch(`${again.url}/api/presenter/status`)).json()).lesson;
  await expect.poll(lesson).toMatchObject({ savedScenes: ["<b>Ours</b>"], canCompare: true });
});

test("the presenter's password opens that page, and nothing that could quit or change the show", async () => {
  const show = await launchSmall();
  const { folder } = show;
  writeFileSync(join(folder, "settings.toml"), '[console]\npassword = "staff"\npresenter_password = "class"\n');
  const ask = (method, path, password = "class") =>
    fetch(show.url + path, { method, headers: { Authorization: `Basic ${btoa(`x:${password}`)}` } }).then(
      ({ status }) => status,
    );
  await expect.poll(async () => (await fetch(`${show.url}/presenter`)).status).toBe(401);
  const presenter = ["/presenter", "/api/presenter/status"];
  for (const path of presenter) expect([await ask("GET", path), await ask("GET", path, "staff")]).toEqual([200, 200]);
  expect(await ask("POST", "/api/presenter/commands/end-lesson")).toBe(204);
  for (const type of ["new", "set", "preset", "unlock"])
    expect(await ask("POST", `/api/presenter/commands/${type}`), type).toBe(404);
  expect([await ask("POST", "/api/quit"), await ask("GET", "/api/settings")]).toEqual([401, 401]);
});
