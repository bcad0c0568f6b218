// Checks an installed copy of the show: node build/smoke-test.js PATH-TO-THE-BEND-COMMAND
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const CONSOLE = "http://127.0.0.1:8421";
const folder = mkdtempSync(join(tmpdir(), "the-bend-"));

/**
 * Starts the command through a shell, as a person would. A colon in the first value tests the Windows launcher.
 * @param {string} args
 * @returns {Promise<number>} Its exit code.
 */
async function theBend(args) {
  const line = `"${process.argv[2]}" --set hours.daily=00:00-24:00 --data-dir "${folder}" ${args}`;
  const [code] = await once(spawn(line, { shell: true, stdio: "inherit", timeout: 600_000 }), "exit");
  return code;
}

/** @returns {Promise<import("../renderer/core/messages/console-api.ts").Status | undefined>} */
const status = () =>
  fetch(`${CONSOLE}/api/status`).then(
    (response) => response.json(),
    () => undefined,
  );

assert.equal(await theBend("check"), 0);

// GDAL is shipped as files of its own, and this needs them.
const coordinates = Array.from({ length: 400 }, (_, i) => [i / 1000, Math.sin(i / 6) / 100]);
writeFileSync(join(folder, "river.geojson"), JSON.stringify({ type: "LineString", coordinates }));
assert.equal(await theBend(`river "${join(folder, "river.geojson")}" --set river.width_m=200`), 0);

const ended = theBend("--set console.port=8421");
let latest;
for (let second = 0; second < 120 && !(latest && latest.fps > 0 && latest.tick > 600); second++) {
  await sleep(1000);
  latest = await status();
}
console.log(latest);
assert.ok(latest && latest.fps > 0 && latest.tick > 600, "The river did not run for ten seconds.");
await fetch(`${CONSOLE}/api/quit`, { method: "POST" });
assert.equal(await ended, 0);

assert.equal(await theBend("archive verify"), 0);
assert.equal(await theBend(`export --width 640 --out "${join(folder, "print.png")}"`), 0);
assert.ok(statSync(join(folder, "print.png")).size > 10_000, "The print is blank.");
console.log("The installed show works.");
