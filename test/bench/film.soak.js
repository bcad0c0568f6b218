import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { archivePath } from "#app/data/archive/files.ts";
import { verifyArchive } from "#app/data/archive/verify.ts";
import { DEFAULTS } from "#config/settings.ts";
import { launchShow } from "#support/app.js";
import { pidOf } from "#support/faults.js";
import { median, memoryOfProcess } from "#support/measures.js";

const MINUTES = Number(process.env.SOAK_MINUTES);
const CYCLE_MINUTES = DEFAULTS.show.loop_minutes;
/** In software, textures are in the GPU process's own memory. */
const PROCESSES = ["Browser", "GPU", "view", "simulator", "Archive"];

test(`${MINUTES} minutes of the film, with the settings that ship`, async () => {
  expect(MINUTES, "minutes, since the first cycle is a warm-up").toBeGreaterThan(2.5 * CYCLE_MINUTES);
  const show = await launchShow({ settings: { "display.quality": undefined, "show.programme": undefined } });
  const pids = await Promise.all(PROCESSES.map((name) => pidOf(show, name)));
  const samples = [];
  const start = performance.now();
  for (let minute = 0; minute < MINUTES; minute = (performance.now() - start) / 60_000) {
    await sleep(4000);
    // This throws if a process has ended, so no restart can hide a leak.
    const memory = pids.map(memoryOfProcess);
    samples.push({ minute, memory: [...memory, memory.reduce((sum, mb) => sum + mb)] });
  }

  // Memory rises and falls with the film's shots, so only the same part of each cycle is compared.
  const part = MINUTES % CYCLE_MINUTES || CYCLE_MINUTES;
  const compared = samples.filter(({ minute }) => minute % CYCLE_MINUTES < part);
  const cycles = [...Map.groupBy(compared, ({ minute }) => Math.floor(minute / CYCLE_MINUTES)).values()];
  const levelsOf = (i) => cycles.map((cycle) => Math.round(median(cycle.map(({ memory }) => memory[i]))));
  const levels = Object.fromEntries([...PROCESSES, "all"].map((name, i) => [name, levelsOf(i)]));
  console.table(levels);
  expect(verifyArchive(archivePath(show.folder))).toEqual([]);
  expect(levels.all.at(-1) / levels.all[1]).toBeLessThan(1.03);
});
