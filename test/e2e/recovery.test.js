/** @module-tag slow */
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { listBackups } from "#app/data/archive/backups.ts";
import { RecentHistory } from "#core/history/recent-history.ts";
import { ELECTRON, ELECTRON_ENV, execute, freePort, launchShow, launchSmall, smallScreenBytes } from "#support/app.js";
import { batchesOf, fill, OPENING_DAY, read } from "#support/archive.js";
import { expectRiverMoving, FAULTS, inPage, pidOf } from "#support/faults.js";
import { ROOT, scratchFolder } from "#support/folders.js";
import { message } from "#support/osc.js";
import { pale } from "#support/pixels.js";
import { trace } from "#support/shapes.js";

const logOf = (show) => readFileSync(join(show.folder, "logs", "the-bend.log"), "utf8");
const problemsOf = async (show) => (await show.status()).problems.join("\n");
const checkpointOf = (show) => read(show.folder, (archive) => archive.resumeState());

function grownFolder(batches = batchesOf(40, { start: Date.now() - 60_000 })) {
  const folder = scratchFolder();
  fill(folder, batches);
  return folder;
}

/** The archive's newest river is as old as the archive, so it was never replaced. */
async function expectSameRiver(show) {
  const { tick } = await show.status();
  await expect.poll(() => checkpointOf(show).tick).toBeGreaterThan(tick);
  expect(checkpointOf(show)).toSatisfy((from) => from.checkpoint.landscape.run.age === from.tick);
}

/** How much of the X screen itself is near white. */
function whiteShare() {
  const bytes = smallScreenBytes();
  return trace(500, (t) => bytes[4 * Math.round(113 * 500 * t) + 1]).filter((green) => green > 230).length / 500;
}

/** The most of the screen that is white from a fault until the river moves again. */
async function whitestAfter(show, inject) {
  let [watching, whitest] = [true, 0];
  const watcher = (async () => {
    for (; watching; await sleep(15)) whitest = Math.max(whitest, whiteShare());
  })();
  try {
    await inject(show);
    await sleep(300);
    await expectRiverMoving(show);
  } finally {
    watching = false;
    await watcher;
  }
  return whitest;
}

/** Mesa takes any name, and the show then draws as it would on a GPU. */
const AS_ON_A_GPU = { force_gl_renderer: "Stand-in" };
const WORDLESS = { "show.captions": false, "show.replay_minutes": 0 };

test("after each fault the same river moves again, with no white flash", async () => {
  const show = await launchSmall({ folder: grownFolder(), settings: WORDLESS, env: AS_ON_A_GPU });
  const all = Object.entries(FAULTS).flatMap((fault) => Array(fault[0].includes("GPU") ? 5 : 1).fill(fault));
  for (const [name, inject] of all) expect(await whitestAfter(show, inject), name).toBeLessThan(0.5);
  await expectSameRiver(show);
  expect(logOf(show).match(/being restarted/g).length).toBeGreaterThanOrEqual(6);
  expect(logOf(show)).toMatch(/The GPU process ended \(killed\)/);
  expect(await problemsOf(show)).toMatch(/unexpected error/);
  expect((await show.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows())).length).toBe(2);
});

test("a frame that is lost on its way to the screen is not white, and a white river is still drawn", async () => {
  const show = await launchSmall({ settings: { ...WORDLESS, "night.river": "#ffffff" }, env: AS_ON_A_GPU });
  expect(await problemsOf(show)).not.toMatch(/software/);
  const dropEveryPicture = ({ app }) =>
    app.evaluate(({ BrowserWindow }) => {
      (globalThis.spare ??= new BrowserWindow({ show: false })).loadURL("chrome://gpuclean").catch(() => {});
    });
  for (let i = 0; i < 6; i++) expect(await whitestAfter(show, dropEveryPicture)).toBeLessThan(0.5);
  expect((await show.picture()).where((colour) => Math.min(...colour) > 250).length).toBeGreaterThan(0);
});

test("in software, a canvas that has lost its context is not left white, and its view asks to be replaced", async () => {
  const show = await launchSmall({ settings: WORDLESS });
  await FAULTS["a WebGL context that is lost for good"](show);
  await show.page("view").waitForFunction(() => document.querySelector("canvas").getContext("webgl2").isContextLost());
  await show.caughtUp();
  expect(whiteShare()).toBeLessThan(0.5);
  await expect.poll(() => logOf(show)).toMatch(/had an error \(its WebGL context is lost\)/);
});

test("a process past the memory ceiling is replaced, and the health route fails while frames have stopped", async () => {
  const show = await launchSmall({ settings: { "health.memory_mb": 700 } });
  const before = await pidOf(show, "view");
  // A little at a time, or on a busy machine the view would be replaced for not drawing.
  await inPage(
    show,
    "view",
    "kept = []; setInterval(() => kept.length < 40 && kept.push(new Uint8Array(2e7).fill(1)), 20)",
  );
  await expect.poll(() => pidOf(show, "view")).not.toBe(before);
  await expectRiverMoving(show);
  expect(logOf(show)).toMatch(/more than health.memory_mb/);
  const health = async () => (await fetch(`${show.url}/healthz`)).status;
  expect(await health()).toBe(200);
  await FAULTS["a view that silently stops drawing"](show);
  await expect.poll(health).toBe(503);
  await expect.poll(health).toBe(200);
});

test("a checkpoint that crashes the simulator is passed over for an earlier one", async () => {
  const batches = [...batchesOf(40, { start: Date.now() - 60_000 })];
  for (const { checkpoint } of batches.slice(-2)) checkpoint.landscape.run.river.channel.x[9] = 1e300;
  const show = await launchSmall({ folder: grownFolder(batches) });
  await expectRiverMoving(show);
  expect(logOf(show)).toMatch(/The simulator had an error/);
  await expect.poll(() => checkpointOf(show).tick).toBeGreaterThan(2400);
  expect(checkpointOf(show).checkpoint.landscape.run.age).toBeGreaterThan(25 * 60);
});

test("a stopped archive process is replaced within 30 s and reported, and no record is lost", async () => {
  const show = await launchSmall();
  await show.runFor(330);
  const pid = await pidOf(show, "Archive");
  process.kill(pid, "SIGSTOP");
  const { tick: stoppedAt } = await show.status();
  await expect.poll(() => problemsOf(show)).toMatch(/The archive process stopped answering/);
  await expect.poll(() => checkpointOf(show).tick).toBeGreaterThan(stoppedAt + 600);
  expect((await show.status()).tick - stoppedAt).toBeLessThan(30 * 60);
  expect(existsSync(`/proc/${pid}`)).toBe(false);
  const ticks = read(show.folder, (archive) => Array.from(archive.lines("scar", 0, Infinity), ({ tick }) => tick));
  expect(Math.max(...ticks.map((tick, i) => tick - (ticks[i - 1] ?? 0)))).toBe(60);
});

test("a hung main process is ended and started again, with no service manager", async () => {
  const show = await launchSmall();
  const hung = show.app.process();
  await show.app.evaluate(
    () => void setTimeout(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0), 100),
  );
  expect((await once(hung, "exit"))[1]).toBe("SIGKILL");
  await expect.poll(async () => (await show.status()).fps).toBeGreaterThan(0);
  expect(logOf(show)).toMatch(/The main process hung/);
  await fetch(`${show.url}/api/quit`, { method: "POST" });
  await expect.poll(() => show.status().catch(() => "gone")).toBe("gone");
});

test("a second launch leaves the first alone", async () => {
  const show = await launchSmall();
  const second = execute(ELECTRON, ["--no-sandbox", ROOT, "--data-dir", show.folder], { env: ELECTRON_ENV });
  await expect(second).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining("running already") });
  expect(await problemsOf(show)).not.toMatch(/port|archive/);
  await expectRiverMoving(show);
});

test("a saved settings file is taken up; a broken one, then or at boot, leaves the last good running", async () => {
  const folder = scratchFolder();
  const save = (text) => writeFileSync(join(folder, "settings.toml"), text);
  const show = await launchSmall({ folder });
  const port = await freePort();
  save(`[show]\npreset = "lidar"\n[[tuio.trackers]]\nport = ${port}\n`);
  await expect.poll(async () => (await show.status()).preset).toBe("lidar");
  await show.send(message("/nonsense"), port);
  await expect.poll(async () => (await show.status()).dropped.total).toBe(1);

  save('[show]\npreset = "survey"\npace = fast\n');
  await expect.poll(() => problemsOf(show)).toMatch(/settings.toml:3:[^]*last good settings/);
  expect((await show.status()).preset).toBe("lidar");
  await show.close();
  const again = await launchSmall({ folder });
  expect([(await again.status()).preset, await problemsOf(again)]).toEqual([
    "lidar",
    expect.stringMatching(/settings.toml:3:/),
  ]);
  save('[show]\npreset = "survey"\n');
  await expect.poll(() => problemsOf(again)).not.toMatch(/settings.toml/);
  expect((await again.status()).preset).toBe("survey");
});

test("closed, it is black and draws no frames, runs its command and backs up; open, the same river is back", async () => {
  const folder = grownFolder();
  const commands = `on_open = "echo open >> ${folder}/commands"\non_close = "echo close >> ${folder}/commands"\n`;
  const save = (times) => writeFileSync(join(folder, "settings.toml"), `[hours]\ndaily = "${times}"\n${commands}`);
  save("00:00-24:00");
  const show = await launchSmall({ folder });
  const blockers = () =>
    show.app.evaluate(({ powerSaveBlocker }) => [0, 1, 2].filter((id) => powerSaveBlocker.isStarted(id)));
  expect(await blockers()).toEqual([0]);

  save("closed");
  await expect.poll(() => listBackups(folder).length).toBe(1);
  await expect.poll(() => pidOf(show, "Backup")).toBeUndefined();
  expect((await show.picture()).where((colour) => Math.max(...colour) > 0)).toEqual([]);
  expect(await show.status()).toMatchObject({ open: false, healthy: true, fps: 0 });
  expect(await blockers()).toEqual([1]);

  save("00:00-24:00");
  await expectRiverMoving(show);
  await expectSameRiver(show);
  expect(readFileSync(join(folder, "commands"), "utf8")).toBe("open\nclose\nopen\n");
});

test("visitors' keys and gestures do nothing, and staff get out with the PIN", async () => {
  const show = await launchShow({ settings: { "staff.pin": "0471" } });
  const view = show.page("view");
  const before = await pidOf(show, "view");
  const press = (...keys) => execute("xdotool", ["key", "--delay", "40", ...keys]);
  await view.evaluate(() => (window.untouched = true));
  await press(
    "ctrl+r",
    "F5",
    "ctrl+shift+i",
    "F12",
    "ctrl+w",
    "ctrl+q",
    "F11",
    "Escape",
    "ctrl+plus",
    "ctrl+a",
    "alt+F4",
  );
  const session = await show.app.context().newCDPSession(view);
  await session.send("Input.synthesizePinchGesture", { x: 480, y: 270, scaleFactor: 2 });
  await press("ctrl+shift+q", "1", "2");
  await expect.poll(() => view.locator("#notice").textContent()).toBe("Staff PIN, then Enter: ••");
  await press("Return");
  await expect.poll(() => view.locator("#notice").textContent()).toBe("");
  expect(await pidOf(show, "view")).toBe(before);
  const state = async () => [
    window.untouched,
    visualViewport.scale,
    innerWidth,
    String(getSelection()),
    getComputedStyle(document.querySelector("canvas")).cursor,
    await Notification.requestPermission(),
  ];
  expect(await view.evaluate(state)).toEqual([true, 1, 960, "", "none", "denied"]);
  expect(await show.app.evaluate(({ webContents }) => webContents.getAllWebContents().length)).toBe(2);

  const ended = once(show.app.process(), "exit");
  await press("ctrl+shift+q", "0", "4", "7", "1", "Return");
  expect((await ended)[0]).toBe(0);
  expect(logOf(show)).not.toMatch(/error|restarted/);
});

test("quality steps down while frames are late, and says so", async () => {
  const show = await launchShow({ settings: { "display.quality": "auto" } });
  await inPage(
    show,
    "view",
    "(function lag() { const end = performance.now() + 250; while (performance.now() < end); requestAnimationFrame(lag); })()",
  );
  await expect.poll(() => show.page("view").evaluate(() => document.querySelector("canvas").width)).toBeLessThan(960);
  expect(await problemsOf(show)).toMatch(/drawn in software[^]*below full resolution/);
  expect((await show.picture()).where(pale).length).toBeGreaterThan(1000);
});

test("a show 1,000 days old, whose ticks are past 32 bits, runs on with no timer overflowing", async () => {
  const tick = 1000 * 86_400 * 60;
  const show = await launchSmall({
    folder: grownFolder(batchesOf(30, { from: { tick, time: OPENING_DAY - 1e11, history: new RecentHistory() } })),
  });
  let errors = "";
  show.app.process().stderr.on("data", (chunk) => (errors += chunk));
  await expectRiverMoving(show);
  await expect.poll(() => checkpointOf(show).tick).toBeGreaterThan(tick + 1800);
  expect(errors + logOf(show)).not.toMatch(/Overflow|Unexpected error/);
});
