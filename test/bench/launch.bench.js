import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { asArguments, ELECTRON, ELECTRON_ENV, freePort, SMALL, smallScreenBytes } from "#support/app.js";
import { ROOT, scratchFolder } from "#support/folders.js";
import { expectAtMost } from "#support/goals.js";
import { median } from "#support/measures.js";

const ROW_BYTES = 4 * 320;

const EMPTY_WINDOW = `
const { app, BrowserWindow } = require("electron");
app.setPath("userData", __dirname);
app.once("ready", () => new BrowserWindow({ fullscreen: true, frame: false, backgroundColor: "#000" })
  .loadURL("data:text/html,<body style='height: 100vh; background: linear-gradient(red, blue)'>"));`;

/** A column of the X server's screen. It is beside the middle, where the cursor stands. */
function screenColumn() {
  const bytes = smallScreenBytes();
  return Array.from({ length: 180 }, (_, row) => bytes.readUIntLE((row + 0.25) * ROW_BYTES, 3));
}

const isPicture = (column) => new Set(column).size > 8;

/** Milliseconds from starting a process until the screen has shown so many different pictures. */
async function timeToShow(args, pictures) {
  await expect.poll(() => isPicture(screenColumn())).toBe(false);
  const began = performance.now();
  const child = spawn(ELECTRON, ["--no-sandbox", ...args], { env: { ...ELECTRON_ENV, ...SMALL }, stdio: "ignore" });
  for (const seen = new Set(); seen.size < pictures; await sleep(15)) {
    const column = screenColumn();
    if (isPicture(column)) seen.add(String(column));
  }
  const time = performance.now() - began;
  child.kill();
  await once(child, "exit");
  return time;
}

test("from launch to a moving river, against an empty window", async () => {
  const emptyApp = join(scratchFolder(), "empty.cjs");
  writeFileSync(emptyApp, EMPTY_WINDOW);
  const ports = { "osc.port": await freePort(), "tuio.port": await freePort(), "console.port": await freePort() };
  const showApp = [ROOT, "--data-dir", scratchFolder(), ...asArguments(ports)];
  const rounds = [];
  // The first round fills the caches, as a venue's first launch does.
  for (let round = 0; round < 12; round++)
    rounds.push({ empty: await timeToShow([emptyApp], 1), show: await timeToShow(showApp, 2) });
  const [first, ...later] = rounds;
  const ratio = median(later.map(({ empty, show }) => show / empty));
  console.table({
    emptyMs: median(later.map(({ empty }) => empty)),
    showMs: median(later.map(({ show }) => show)),
    ratio,
    firstRatio: first.show / first.empty,
  });
  expectAtMost("Launch", ratio, { goal: 2, guard: 4.5 });
});
