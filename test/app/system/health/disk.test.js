import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { DiskSpace, LOW_DISK_BYTES } from "#app/system/health/disk.ts";
import { FakeClock } from "#support/fake-clock.js";
import { scratchFolder } from "#support/folders.js";
import { eventually, servicesWith } from "#support/services.js";

/** In the order that they should go. The last four must stay. */
const FILES = [
  "exports/the-bend-2027-01-01-120000.png",
  "exports/the-bend-2027-02-01-120000.mp4.partial",
  "set-aside/20270101T000000000Z/archive.sqlite",
  "set-aside/20270201T000000000Z/scenes.json",
  "set-aside/20270301T000000000Z/archive.sqlite",
  "set-aside/20270401T000000000Z/console-changes.json",
  "set-aside/ours/archive.sqlite",
  "exports/ours.png",
];

test.each([0, 1, 3, 8])("a disk that is short of %i files loses the oldest spare ones, and says so", async (short) => {
  const folder = scratchFolder();
  for (const file of FILES) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), "");
  }
  const left = () => FILES.filter((file) => readdirSync(folder, { recursive: true }).includes(file));
  const services = servicesWith(new FakeClock(0));
  const disk = new DiskSpace(
    services,
    folder,
    async () => LOW_DISK_BYTES + (FILES.length - left().length - short) * 1e7,
  );
  await eventually(() => expect(disk.freeMb).not.toBeNull());
  expect(left()).toEqual(FILES.slice(Math.min(short, 4)));
  const problems = services.problems.all.join();
  expect([problems.includes(FILES[0]), problems.includes("under 500 MB")]).toEqual([short > 0, short > 4]);
});
