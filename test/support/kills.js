import { expect } from "vitest";
import { archivePath } from "#app/data/archive/files.ts";
import { verifyArchive } from "#app/data/archive/verify.ts";
import { Random } from "#core/basics/random.ts";
import { launchSmall } from "./app.js";
import { read } from "./archive.js";
import { scratchFolder } from "./folders.js";

/** Kills every process of a running show at once, over and over. Returns the most seconds that one kill lost. */
export async function killRepeatedly(times) {
  const folder = scratchFolder();
  const random = new Random("kills", "moments");
  let [kept, mostLost] = [0, 0];
  for (let kill = 0; kill < times; kill++) {
    const show = await launchSmall({ folder, settings: { "show.pace": 3 } });
    const { tick: resumedAt, problems } = await show.status();
    expect(resumedAt).toBeGreaterThan(kept);
    expect(problems.filter((problem) => /archive/.test(problem))).toEqual([]);
    // Half the kills are aimed at the moment of a write, which comes five seconds after the start.
    const later = kill === 0 ? 540 : random.between(60, 420);
    const shownTick = kept + (kill % 2 ? random.between(298, 303) : later);
    const pids = await show.app.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid));
    await expect.poll(async () => (await show.status()).tick, { interval: 4 }).toBeGreaterThanOrEqual(shownTick);
    const { tick } = await show.status();
    for (const pid of pids) process.kill(pid, "SIGKILL");
    await show.close();

    expect(verifyArchive(archivePath(folder))).toEqual([]);
    const from = read(folder, (archive) => archive.resumeState());
    kept = from?.tick ?? 0;
    // One river all through: it is as old as the archive.
    expect(from?.checkpoint.landscape.run.age ?? 0).toBe(kept);
    mostLost = Math.max(mostLost, (tick - kept) / 60);
  }
  expect(kept).toBeGreaterThan(0);
  expect(mostLost).toBeLessThanOrEqual(10);
  return mostLost;
}
