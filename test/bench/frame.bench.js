import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { LOOK_NAMES } from "#config/look-colours.ts";
import { launchShow } from "#support/app.js";
import { openBrowser } from "#support/browser.js";
import { expectAtMost } from "#support/goals.js";
import { grownShow } from "#support/grown.js";
import { cpuOf, cpuOfProcess, framesOf, median, memoryOf } from "#support/measures.js";
import { message } from "#support/osc.js";
import { PulseServer } from "#support/pulse.js";
import { frame1 } from "#support/tuio.js";

const SECONDS = 4;
const AT_REST = {
  aerial: { goal: 3.4, guard: 6 },
  night: { goal: 2.5, guard: 4.4 },
  survey: { goal: 3, guard: 4.8 },
  lidar: { goal: 3, guard: 4.4 },
  classic: { goal: 3, guard: 2.6 },
};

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

test("a frame's CPU, over all processes, against a page that only clears", async () => {
  const ratios = Object.fromEntries(LOOK_NAMES.map((look) => [look, []]));
  // A shared machine's speed drifts, so each look is measured between two clear pages.
  let clearBefore = (await emptyWindow(960, 540)).cpu;
  for (let round = 0; round < 5; round++) {
    for (const look of LOOK_NAMES) {
      const show = await grownShow({ args: ["--preset", look] });
      await show.runFor(300);
      const { cpu } = await framesOf(show, SECONDS);
      await show.close();
      const clearAfter = (await emptyWindow(960, 540)).cpu;
      ratios[look].push((2 * cpu) / (clearBefore + clearAfter));
      clearBefore = clearAfter;
    }
  }
  const row = (found) => ({ ratio: median(found), least: Math.min(...found), most: Math.max(...found) });
  console.table(Object.fromEntries(LOOK_NAMES.map((look) => [look, row(ratios[look])])));
  for (const look of LOOK_NAMES) expectAtMost(look, median(ratios[look]), AT_REST[look]);
});

/** The time from each frame of a view to the next, in milliseconds. */
const frameTimes = (show, seconds) =>
  show.page("view").evaluate(async (length) => {
    const times = [await new Promise(requestAnimationFrame)];
    while (times.at(-1) < times[0] + 1000 * length) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, i) => time - times[i]);
  }, seconds);

test.each([
  ["aerial", "full", 15],
  ["night", "full", 17],
  ["aerial", "auto", 6.5],
])("the same for a tilted camera that moves, in %s at %s quality", async (look, quality, guard) => {
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const clearBefore = (await emptyWindow(960, 540)).cpu;
    const show = await grownShow({
      args: ["--preset", look],
      settings: { "river.flood_minutes": 0, "display.quality": quality },
    });
    // The first move compiles its shaders, and lets the resolution settle.
    const seconds = quality === "auto" ? 30 : 6;
    await show.send(message("/bend/camera", "ffffff", 0.3, 0.5, 40, 65, 70, seconds));
    await show.runFor(60 * (seconds + 2));
    await show.send(message("/bend/camera", "ffffff", 0.5, 0.55, 20, 72, 100, 30));
    await show.runFor(5 * 60);
    const [{ cpu }, times] = await Promise.all([framesOf(show, 15), frameTimes(show, 15)]);
    await show.close();
    const ratio = (2 * cpu) / (clearBefore + (await emptyWindow(960, 540)).cpu);
    rounds.push({ ratio, medianMs: median(times), slowest: Math.max(...times) / median(times) });
  }
  console.table(rounds);
  expectAtMost("A frame", median(rounds.map(({ ratio }) => ratio)), { goal: 8, guard });
  expectAtMost("The slowest frame", median(rounds.map(({ slowest }) => slowest)), {
    goal: 3,
    guard: 3,
  });
});

test("the same over a whole cycle of the film, with the settings that ship", async () => {
  const clearBefore = (await emptyWindow(960, 540)).cpu;
  const show = await launchShow({ settings: { "display.quality": "auto", "show.programme": "film" } });
  const { cpu } = await framesOf(show, 600);
  await show.close();
  const ratio = (2 * cpu) / (clearBefore + (await emptyWindow(960, 540)).cpu);
  console.table({ ratio });
  expect(ratio).toBeLessThanOrEqual(6);
});

test("the simulator's CPU for a tick, calm and in a great flood, against a frame of that page", async () => {
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const clearBefore = (await emptyWindow(960, 540)).cpu;
    const show = await grownShow({ settings: { "river.flood_minutes": 0 } });
    const pid = await show.app.evaluate(({ webContents }) =>
      webContents
        .getAllWebContents()
        .find((page) => page.getURL().includes("simulator"))
        .getOSProcessId(),
    );
    const cpuForTick = async (ticks) => {
      const [before, { tick }] = [cpuOfProcess(pid), await show.status()];
      await show.runFor(ticks);
      return (cpuOfProcess(pid) - before) / ((await show.status()).tick - tick);
    };
    // Long enough for a flood from the archive to end.
    await show.runFor(30 * 60);
    const calm = await cpuForTick(600);
    await show.send(message("/bend/flood-of", "i", 1000));
    const flood = await cpuForTick(24 * 60);
    await show.close();
    const clear = (clearBefore + (await emptyWindow(960, 540)).cpu) / 2;
    rounds.push({ calm: calm / clear, flood: flood / clear });
  }
  console.table(rounds);
  expect(median(rounds.map(({ flood }) => flood))).toBeLessThanOrEqual(2);
});

/** Ten fingers circle on the table, and are reported as often as a tracker would. Returns a function that stops them. */
function keepTouching(show) {
  let frame = 0;
  const timer = setInterval(() => {
    const angle = ++frame / 40;
    const fingers = Array.from({ length: 10 }, (_, id) => [
      (id + 0.5) / 10 + 0.03 * Math.cos(angle + id),
      0.5 + 0.2 * Math.sin(angle + 2 * id),
    ]);
    void show.send(frame1("cur", frame, fingers), show.ports["tuio.port"]);
  }, 1000 / 60);
  return () => clearInterval(timer);
}

test("the same for the whole table, with sound and ten fingers, calm and in a great flood", async () => {
  const pulse = await new PulseServer().start("speakers");
  const rounds = [];
  for (let round = 0; round < 3; round++) {
    const clearBefore = (await emptyWindow(960, 540)).cpu;
    const settings = { "river.flood_minutes": 0 };
    const show = await grownShow({ args: ["--setup", "table"], settings, env: pulse.env });
    const stop = keepTouching(show);
    // Long enough for a flood from the archive to end.
    await show.runFor(25 * 60);
    const { cpu: calm } = await framesOf(show, 2 * SECONDS);
    await show.send(message("/bend/flood-of", "i", 1000));
    await show.runFor(8 * 60);
    const { cpu: flood } = await framesOf(show, 2 * SECONDS);
    stop();
    expect((await show.status()).sound.state).toBe("playing");
    await show.close();
    const clear = (clearBefore + (await emptyWindow(960, 540)).cpu) / 2;
    rounds.push({ calm: calm / clear, flood: flood / clear });
  }
  console.table(rounds);
  expectAtMost("Calm", median(rounds.map(({ calm }) => calm)), { goal: 5, guard: 9.5 });
  expectAtMost("In a great flood", median(rounds.map(({ flood }) => flood)), { goal: 7, guard: 34 });
});

test("memory at 1080p, over all processes, against an empty WebGL2 window", async () => {
  const { memory: baseline } = await emptyWindow(1920, 1080);
  const show = await grownShow({ args: ["--windowed", "--preset", "aerial"] });
  await show.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()
      .find((one) => one.isVisible())
      .setContentSize(1920, 1080),
  );
  await show.runFor(20 * 60);
  expect(await show.page("view").evaluate(() => document.querySelector("canvas").width)).toBe(1920);
  const memory = await memoryOf(show.app);
  await show.send(message("/bend/camera", "ffffff", 0.4, 0.5, 15, 70, 90, 40));
  let moving = 0;
  for (let i = 0; i < 25; i++) {
    await show.runFor(120);
    moving = Math.max(moving, await memoryOf(show.app));
  }
  console.table({ baselineMb: baseline, moreMb: memory - baseline, mostInAMoveMb: moving - baseline });
  expectAtMost("MB at rest", memory - baseline, { goal: 300, guard: 300 });
  // The second release took 243 MB, and the camera may add 200.
  expectAtMost("MB in a move", moving - baseline, { goal: 443, guard: 520 });
});
