// Tools, towns and postcards, by each way of playing.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, execute, launchShow } from "#support/app.js";
import { batchesOf, fill } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";
import { message } from "#support/osc.js";
import { Picture } from "#support/pixels.js";
import { frame1 } from "#support/tuio.js";

const TOWN_SCRIPT = "# A town\n1 /bend/tool 7 town\n1 /bend/finger 7 0.25 0.15\n1.2 /bend/finger 7\n";

async function simulateScript(script, folder = scratchFolder(), args = ["--setup", "table"]) {
  writeFileSync(join(folder, "play.txt"), script);
  const run = ["simulate", "--seed", "a", "--minutes", "0.1", "--every", "0.5", "--script", "play.txt"];
  const result = await cli([...run, ...args, "--out", "a.jsonl"], { cwd: folder, env: { XDG_DATA_HOME: folder } });
  const lines = result.code === 0 ? readFileSync(join(folder, "a.jsonl"), "utf8").trim().split("\n") : [];
  const samples = lines.map((line) => JSON.parse(line));
  return { ...result, samples, events: samples.flatMap(({ events }) => events) };
}

test("a script founds a town, pulls the river and starts a flood, each at its time", async () => {
  const pull = [0.5, 0.55, 0.6, 0.65].map((y, i) => `${3 + i / 4} /bend/finger 1 0.7 ${y}`).join("\n");
  const { samples, events } = await simulateScript(`5 /bend/flood\n${TOWN_SCRIPT}${pull}`);
  const { view, towns, centerline } = samples.at(-1);
  const { water_m, people, ...town } = towns[0];
  expect(town).toMatchObject({ x: -25, y: expect.closeTo(0.7 * view[1], 2), state: "standing" });
  expect([water_m, people > 100]).toEqual([0, true]);
  expect(events.find(({ type }) => type === "town")).toMatchObject({ ...town, seconds: expect.closeTo(1.2, 1) });
  expect(events.find(({ type }) => type === "flood").seconds).toBeCloseTo(5, 1);
  expect(Math.min(...centerline.map(([x, y]) => Math.hypot(x - 20, y - 0.3 * view[3])))).toBeLessThan(2);
});

test.each([
  ["1 /bend/flood\nsoon /bend/flood", /^play.txt:2: a line must be seconds, an address/],
  ["1 /bend/tool 1 spade", /^play.txt:1: .*bend.*town/],
  ["1 /bend/finger 1 0.5", /^play.txt:1: /],
])("the script %j is refused before the run", async (script, reason) => {
  expect(await simulateScript(script)).toMatchObject({ code: 1, stderr: expect.stringMatching(reason) });
});

test("a script is told when its tool is not on", async () => {
  const { stderr, samples } = await simulateScript(TOWN_SCRIPT, undefined, []);
  expect(stderr).toMatch(/^play.txt:2: .*show.tools/);
  expect(samples.at(-1).towns).toEqual([]);
});

test("a town is in the archive's data and prints", async () => {
  const folder = scratchFolder();
  const { samples } = await simulateScript(TOWN_SCRIPT, folder, ["--setup", "table", "--data-dir", "."]);
  await cli(["export", "--data-dir", ".", "--out", "b.jsonl"], { cwd: folder });
  const exported = JSON.parse(readFileSync(join(folder, "b.jsonl"), "utf8").trim().split("\n").at(-1));
  expect(exported.towns[0]).toMatchObject({ name: samples.at(-1).towns[0].name, x: -25 });

  await cli(["export", "--data-dir", ".", "--out", "a.png", "--width", "960"], { cwd: folder });
  const print = new Picture(readFileSync(join(folder, "a.png")));
  const bright = (x) => print.where(([red]) => red > 110, [x - 0.03, 0.1, x + 0.03, 0.25]).length;
  expect(bright(0.25)).toBeGreaterThan(100);
  expect(bright(0.75)).toBe(0);
});

test("OSC, TUIO and a joystick each found a town, and the towns outlast a restart", { tags: ["slow"] }, async () => {
  const options = { args: ["--setup", "table", "--preset", "night"], settings: { "show.pace": 0.1 } };
  const show = await launchShow(options);
  // Only a visitor's town has a coloured border.
  const townsOf = (running) => running.page("view").locator(".town[style*=border] > bdi").allTextContents();
  const { keyboard } = show.page("view");
  const tray = await show.page("view").evaluate(() => {
    const { x, y, width, height } = document.querySelector("[data-tool=town]").getBoundingClientRect();
    return [(x + width / 2) / innerWidth, (y + height / 2) / innerHeight];
  });

  await show.send(message("/bend/tool", "is", 1, "town"));
  await show.send(message("/bend/finger", "iff", 1, 0.2, 0.2));
  await show.send(message("/bend/finger", "i", 1));
  await expect.poll(() => townsOf(show)).toHaveLength(1);

  for (const [number, cursors] of [{ 4: tray }, { 4: [0.8, 0.2] }, {}].entries())
    await show.send(frame1("cur", number + 1, cursors), show.ports["tuio.port"]);
  await expect.poll(() => townsOf(show)).toHaveLength(2);

  const presses = (key, distance) => Array(Math.round(distance / 0.015)).fill(key);
  const toTray = [...presses("ArrowLeft", 0.5 - tray[0]), ...presses("ArrowDown", tray[1] - 0.35)];
  for (const key of [...toTray, "Space"]) await keyboard.press(key);
  // The cursor is drawn over the tray, with the tool that it holds.
  const isCursorOnTop = () =>
    show.page("view").evaluate(() => {
      const icon = document.querySelector(".keyboard-cursor .town-icon");
      return icon && Number(getComputedStyle(icon.parentElement).zIndex) > 0;
    });
  await expect.poll(isCursorOnTop).toBe(true);
  for (const key of [...presses("ArrowUp", 0.15), "Space"]) await keyboard.press(key);
  await expect.poll(() => townsOf(show)).toHaveLength(3);

  const names = await townsOf(show);
  await show.close();
  const again = await launchShow({ ...options, folder: show.folder });
  await expect.poll(() => townsOf(again)).toEqual(names);
});

test("zbarimg reads the postcard's address from a screenshot of a visitor's lake", { tags: ["slow"] }, async () => {
  const folder = scratchFolder();
  fill(folder, batchesOf(60, { changes: { "show.seed": "test" }, start: Date.now() - 70_000 }));
  const show = await launchShow({
    folder,
    settings: { "postcard.url": "https://example.org/river/", "story.scale": 1.6, "show.captions": true },
  });
  let strokes = 0;
  const strokeUntilLake = async () => {
    const y = 0.3 + 0.1 * (strokes++ % 5);
    for (const x of [0.1, 0.9]) await show.send(message("/bend/finger", "iff", 1, x, y));
    await show.send(message("/bend/finger", "i", 1));
    await show.runFor(30);
    return show.page("view").locator("#labels svg").count();
  };
  await expect.poll(strokeUntilLake, { timeout: 90_000 }).toBeGreaterThan(0);
  const scan = async () => {
    writeFileSync(join(folder, "wall.png"), Buffer.from((await show.picture()).png));
    return (await execute("zbarimg", ["-q", "--raw", join(folder, "wall.png")])).stdout;
  };
  await expect.poll(scan).toMatch(/^https:\/\/example\.org\/river\/#\S{60,}$/m);
});
