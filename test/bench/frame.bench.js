import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { launchShow } from "../support/app.js";
import { batchesOf, fill } from "../support/archive.js";
import { openBrowser } from "../support/browser.js";
import { scratchFolder } from "../support/folders.js";
import { cpuOf, framesOf, median, memoryOf } from "../support/measures.js";
import { message } from "../support/osc.js";

const BATCHES = [...batchesOf(660, { start: Date.now() - 700_000, visited: false })];
const SECONDS = 6;

/** A window that only clears its canvas, each frame. */
async function emptyWindow(width, height) {
  const { app, page, close } = await openBrowser();
  await app.evaluate(
    ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size),
    [width, height],
  );
  await page.evaluate(
    (size) => {
      document.body.style.margin = 0;
      const canvas = document.body.appendChild(
        Object.assign(document.createElement("canvas"), size, { style: "display: block" }),
      );
      const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
      const draw = () => {
        gl.clearColor(0, 0, ((window.drawn = (window.drawn ?? 0) + 1) % 2) / 20, 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
        requestAnimationFrame(draw);
      };
      draw();
    },
    { width, height },
  );
  await sleep(2000);
  const read = async () => [await cpuOf(app), await page.evaluate(() => window.drawn)];
  const [before, after] = [await read(), await sleep(1000 * SECONDS).then(read)];
  const figures = { cpu: (after[0] - before[0]) / (after[1] - before[1]), memory: await memoryOf(app) };
  await close();
  return figures;
}

function grownShow(options) {
  const folder = scratchFolder();
  fill(folder, BATCHES);
  return launchShow({ folder, settings: { "show.replay_minutes": 0 }, ...options });
}

test("a frame's CPU, over all processes, against a page that only clears", async () => {
  const ratios = { night: [], survey: [], lidar: [], classic: [] };
  for (let round = 0; round < 3; round++) {
    const { cpu: baseline } = await emptyWindow(960, 540);
    const show = await grownShow();
    for (const [look, found] of Object.entries(ratios)) {
      await show.send(message("/bend/preset", "s", look));
      await show.runFor(300);
      found.push((await framesOf(show, SECONDS)).cpu / baseline);
    }
    await show.close();
  }
  console.table(Object.fromEntries(Object.entries(ratios).map(([look, found]) => [look, median(found)])));
  expect(median(ratios.night)).toBeLessThanOrEqual(3);
});

test("memory at 1080p, over all processes, against an empty WebGL2 window", async () => {
  const { memory: baseline } = await emptyWindow(1920, 1080);
  const show = await grownShow({ args: ["--windowed"] });
  await show.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .find((one) => one.isVisible())
      .setContentSize(1920, 1080),
  );
  await show.runFor(20 * 60);
  expect(await show.page("view").evaluate(() => document.querySelector("canvas").width)).toBe(1920);
  const memory = await memoryOf(show.app);
  console.table({ baselineMb: baseline, showMb: memory, moreMb: memory - baseline });
  expect(memory - baseline).toBeLessThanOrEqual(250);
});
