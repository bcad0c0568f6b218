import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { listBackups } from "#app/data/archive/backups.ts";
import { launchSmall } from "#support/app.js";
import { pidOf } from "#support/faults.js";
import { cpuOf } from "#support/measures.js";

const SECONDS = 20;

test("the CPU of a closed show, over all processes, against the same show while open", async () => {
  const show = await launchSmall();
  async function cpuPerSecond() {
    const before = await cpuOf(show.app);
    await sleep(1000 * SECONDS);
    return ((await cpuOf(show.app)) - before) / SECONDS;
  }
  await show.runFor(600);
  const openMs = await cpuPerSecond();
  writeFileSync(join(show.folder, "settings.toml"), '[hours]\ndaily = "closed"\n');
  await expect.poll(() => listBackups(show.folder).length).toBe(1);
  await expect.poll(() => pidOf(show, "Backup")).toBeUndefined();
  const closedMs = await cpuPerSecond();
  console.table({ openMs, closedMs, ratio: closedMs / openMs });
  expect(closedMs / openMs).toBeLessThan(0.05);
});
