import { createSocket } from "node:dgram";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { execute, freePort, launchShow, launchSmall } from "#support/app.js";
import { scratchFolder } from "#support/folders.js";
import { message } from "#support/osc.js";
import { cyan, pale } from "#support/pixels.js";

const STILL = { "idle.enabled": false, "show.captions": false, "show.pace": 1 };

/** How far the river reaches above the middle of a 16:9 picture, in widths. */
function heightAbove(picture, left = 0, right = 1) {
  const top = Math.min(...picture.where(pale, [left, 0, right, 0.5]).map(([, y]) => y));
  return ((picture.height / 2 - top) * 100) / picture.width - 0.5;
}

async function fingersOn(show) {
  const session = await show.app.context().newCDPSession(show.page("view"));
  const [width, height] = await show.page("view").evaluate(() => [innerWidth, innerHeight]);
  return (type, places) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: places.map(([x, y], id) => ({ x: width * x, y: height * y, id })),
    });
}

test("it opens fullscreen on a straight river, which grows, cuts itself off and tells its story", async () => {
  const show = await launchSmall({ settings: { "show.pace": 2 } });
  const windows = await show.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows().map((one) => [one.isVisible(), one.isFullScreen()]),
  );
  expect(windows).toEqual(
    expect.arrayContaining([
      [true, true],
      [false, false],
    ]),
  );
  const caption = () => show.page("view").locator("#caption").textContent();
  expect(await caption()).toBe("A river begins as a straight line.");
  await expect.poll(async () => (await show.picture()).where(pale, [0.2, 0.3, 0.8, 0.44]).length).toBeGreaterThan(25);
  expect(await show.page("view").evaluate(() => [...document.fonts].some(({ status }) => status === "loaded"))).toBe(
    true,
  );

  await expect.poll(caption, { timeout: 90_000 }).toBe("What was the path is now a ghost.");
  const status = await show.status();
  expect(status.cutoffs).toBeGreaterThan(0);
  expect(status.sinuosity).toBeGreaterThan(1.2);
  expect(status.perturbations.idle).toBeGreaterThanOrEqual(3);
  expect(status.problems.filter((problem) => !/software/.test(problem))).toEqual([]);
});

test("oscsend bends the river toward the place it names", async () => {
  const show = await launchShow({ settings: STILL });
  expect(heightAbove(await show.picture())).toBeLessThan(0.2);
  await execute("oscsend", ["localhost", `${show.ports["osc.port"]}`, "/bend/perturb", "ff", "0.5", "0.3"]);
  await show.runFor(4 * 60);
  await show.caughtUp();
  expect(heightAbove(await show.picture(), 0.4, 0.65)).toBeGreaterThan(3);
  expect((await show.status()).perturbations).toEqual({ touch: 0, osc: 1, tuio: 0, idle: 0 });
});

const anyVisitorsColour = (colour) => Math.max(...colour) > 130;

test("ten fingers each get a mark and a bend", async () => {
  const show = await launchShow({ settings: STILL });
  const touch = await fingersOn(show);
  const places = Array.from({ length: 10 }, (_, i) => [0.05 + i / 10, i % 2 ? 0.8 : 0.2]);
  await touch("touchStart", places);
  await show.runFor(120);
  await show.caughtUp();
  const picture = await show.picture();
  for (const [x, y] of places) {
    expect(picture.where(cyan, [x - 0.03, y - 0.05, x + 0.03, y + 0.05]).length).toBeGreaterThan(30);
    const beyond = y < 0.5 ? [0.3, 0.46] : [0.54, 0.7];
    expect(picture.where(anyVisitorsColour, [x - 0.03, beyond[0], x + 0.04, beyond[1]]).length).toBeGreaterThan(10);
  }
  expect((await show.status()).perturbations.touch).toBe(10);
});

test("a finger is marked by the view itself, even while the river is paused", async () => {
  const show = await launchShow({ settings: STILL });
  await show.send(message("/bend/pause", "i", 1));
  await expect.poll(async () => (await show.status()).paused).toBe(true);
  const touch = await fingersOn(show);
  const marked = async () => (await show.picture()).where(cyan, [0.4, 0.1, 0.6, 0.3]).length;
  await touch("touchStart", [[0.5, 0.2]]);
  await expect.poll(marked).toBeGreaterThan(30);
  await touch("touchEnd", []);
  await expect.poll(marked).toBe(0);
});

test("a drag draws the river along with it", { tags: ["slow"] }, async () => {
  const show = await launchSmall({ settings: STILL });
  const touch = await fingersOn(show);
  await touch("touchStart", [[0.1, 0.3]]);
  for (let x = 0.1; x < 0.6; x += 0.01) await touch("touchMove", [[x, 0.3]]).then(() => show.runFor(2));
  await touch("touchEnd", []);
  await show.runFor(90);
  await show.caughtUp();
  expect(heightAbove(await show.picture(), 0.45, 0.6)).toBeGreaterThan(1);
  expect((await show.status()).perturbations.touch).toBe(1);
});

test("the pages are sandboxed, run no foreign script and go nowhere else", async () => {
  const show = await launchSmall();
  const preferences = await show.app.evaluate(({ webContents }) =>
    webContents.getAllWebContents().map((one) => one.getLastWebPreferences()),
  );
  for (const one of preferences)
    expect(one).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  const view = show.page("view");
  const reach = await view.evaluate((url) => {
    document.body.append(Object.assign(document.createElement("script"), { textContent: "window.ran = true" }));
    location.href = url;
    return [typeof require, typeof process, window.ran, window.open(url)];
  }, `${show.url}/api/status`);
  expect(reach).toEqual(["undefined", "undefined", undefined, null]);
  await show.runFor(60);
  expect(view.url()).toContain("view.html");

  const [response] = await once(get(`${show.url}/api/status`, { headers: { host: "museum.example" } }), "response");
  expect(response.resume().statusCode).toBe(403);
});

test("a bad setting, a bad packet and a port in use are reported while the show goes on", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "settings.toml"), '[show]\npace = "fast"\npreset = "classic"\n');
  const port = await freePort();
  const squatter = createSocket("udp4").bind(port, "127.0.0.1");
  const show = await launchSmall({ folder, settings: { "osc.port": port } });
  const { preset, problems } = await show.status();
  expect(preset).toBe("classic");
  expect(problems.join("\n")).toMatch(/settings.toml:2: show.pace must be a number[^]*in use by another program/);

  squatter.close();
  await expect.poll(async () => (await show.status()).problems.join()).not.toContain("another program");
  await show.send(Buffer.from("/bend/perturb 0.5 0.5"));
  await expect
    .poll(async () => (await show.status()).dropped)
    .toMatchObject({ total: 1, recent: [{ sender: "127.0.0.1" }] });
  expect((await show.picture()).where(pale).length).toBeGreaterThan(300);
});

test("with no GL driver at all, it draws in software by itself", async () => {
  const show = await launchSmall({
    env: { LIBGL_DRIVERS_PATH: "/nowhere", __GLX_VENDOR_LIBRARY_NAME: "none", __EGL_VENDOR_LIBRARY_DIRS: "/nowhere" },
  });
  expect((await show.status()).renderer).toContain("SwiftShader");
  expect((await show.picture()).where(pale).length).toBeGreaterThan(320);
});

test("at a pixel ratio of 2, the canvas has every pixel of the screen", async () => {
  const show = await launchShow({ switches: ["--force-device-scale-factor=2"] });
  expect(await show.page("view").evaluate(() => [innerWidth, document.querySelector("canvas").width])).toEqual([
    480, 960,
  ]);
});
