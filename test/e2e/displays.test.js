/** @module-tag slow */
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { asArguments, ELECTRON, ELECTRON_ENV, freePort, launchShow } from "#support/app.js";
import { expectRiverMoving } from "#support/faults.js";
import { ROOT, scratchFolder } from "#support/folders.js";
import { message } from "#support/osc.js";
import { cyan, pale } from "#support/pixels.js";
import { mean } from "#support/shapes.js";
import { twoOutputs } from "#support/xorg.js";

const [LEFT, RIGHT] = ["640x360+0+0", "640x360+640+0"];
const STILL = { "idle.enabled": false, "show.captions": false, "show.pace": 0.1 };

const windowsOf = (show) =>
  show.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .filter((one) => one.isVisible() && one.isFullScreen())
      .map((one) => one.getBounds())
      .map(({ x, y, width, height }) => `${width}x${height}+${x}+${y}`)
      .toSorted((a, b) => a.localeCompare(b)),
  );
const riverAt = (picture, x) =>
  mean(picture.where(pale, [x / picture.width, 0, (x + 0.5) / picture.width, 1]).map(([, y]) => y));

test("one river is continuous across the seam, and each projector that goes off gets its window back", async () => {
  const { env, turn } = await twoOutputs();
  await turn(1, false);
  const screens = JSON.stringify([{ at: LEFT }, { at: RIGHT }]);
  const show = await launchShow({
    env,
    settings: { ...STILL, "display.mode": "span", "display.screens": screens },
  });
  expect((await show.status()).problems.join()).toContain(`A display is missing: ${RIGHT}`);
  expect(await show.status()).toMatchObject({ healthy: true, state: "degraded" });
  await turn(1, true);
  await expect.poll(() => windowsOf(show)).toEqual([LEFT, RIGHT]);
  await expect.poll(async () => (await show.status()).fps).toBeGreaterThan(0);

  await show.send(message("/bend/perturb", "ff", 0.475, 0.3));
  await show.runFor(90);
  await show.send(message("/bend/pause"));
  await expect.poll(async () => (await show.status()).paused).toBe(true);
  await show.caughtUp();
  const picture = await show.picture();
  const heights = [638, 639, 640, 641].map((x) => riverAt(picture, x));
  expect([picture.width, heights[1] < 175]).toEqual([1280, true]);
  expect(heights[3] - heights[0]).toBeGreaterThan(0.5);
  expect(Math.abs(heights[2] - heights[1])).toBeLessThan(1.6);
  await show.send(message("/bend/pause", "i", 0));

  for (const outputs of [[1], [0], [0, 1]]) {
    for (const output of outputs) await turn(output, false);
    await show.runFor(100);
    for (const output of outputs) await turn(output, true);
    await expect.poll(() => windowsOf(show)).toEqual([LEFT, RIGHT]);
    await expectRiverMoving(show);
  }
  await turn(1, false);
  await turn(1, true);
  await show.runFor(30);
  await expect.poll(() => windowsOf(show)).toEqual([LEFT, RIGHT]);
});

test("a chosen display, then a mirror with one turned; a touch lands where it is seen; the test card is on both", async () => {
  const { env, run } = await twoOutputs();
  const folder = scratchFolder();
  const save = (text) => writeFileSync(join(folder, "settings.toml"), text);
  save(`[[display.screens]]\nat = "${RIGHT}"\nrotate = 180\n`);
  const show = await launchShow({ env, folder, settings: STILL });
  expect(await windowsOf(show)).toEqual([RIGHT]);
  save(
    `display.mode = "mirror"\n[[display.screens]]\nat = "${LEFT}"\n[[display.screens]]\nat = "${RIGHT}"\nrotate = 180\n`,
  );
  await expect.poll(() => windowsOf(show)).toEqual([LEFT, RIGHT]);

  await run("xdotool", "mousemove", "800", "120", "click", "1");
  const bent = (picture, box) => picture.where((colour) => pale(colour) || cyan(colour), box).length;
  const bentOnBoth = (picture) =>
    Math.min(bent(picture, [0.6, 0.3, 0.65, 0.46]), bent(picture, [0.35, 0.54, 0.4, 0.7]));
  await show.runFor(150);
  await expect.poll(async () => bentOnBoth(await show.picture())).toBeGreaterThan(20);
  expect(bent(await show.picture(), [0.1, 0.3, 0.15, 0.46])).toBe(0);

  await fetch(`${show.url}/api/identify`, { method: "POST" });
  const red = async (box) => (await show.picture()).where(([r, g]) => r === 255 && g === 0, box).length;
  await expect.poll(async () => Math.min(await red([0, 0, 0.5, 1]), await red([0.5, 0, 1, 1]))).toBeGreaterThan(1000);
  await run("xdotool", "mousemove", "60", "60", "click", "1");
  await expect.poll(async () => (await show.picture()).where(cyan, [0.03, 0.1, 0.06, 0.22]).length).toBeGreaterThan(20);
});

test("on a Wayland desktop, a show on several displays moves to X11 by itself", async () => {
  const port = await freePort();
  const settings = asArguments({ "display.mode": "span", "console.port": port, "osc.port": 0, "tuio.port": 0 });
  const env = { ...ELECTRON_ENV, XDG_SESSION_TYPE: "wayland", WAYLAND_DISPLAY: "none" };
  const show = spawn(ELECTRON, ["--no-sandbox", ROOT, "--data-dir", scratchFolder(), ...settings], {
    env,
    stdio: "ignore",
  });
  onTestFinished(() => show.kill("SIGKILL"));
  await expect.poll(async () => (await fetch(`http://127.0.0.1:${port}/healthz`)).status).toBe(200);
  expect(readFileSync(`/proc/${show.pid}/cmdline`, "utf8")).toContain("--ozone-platform=x11");
});
