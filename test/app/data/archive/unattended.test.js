import { expect, onTestFinished, test } from "vitest";
import { listBackups } from "#app/data/archive/backups.ts";
import { MAX_QUEUED_BATCHES } from "#app/data/archive/write-queue.ts";
import { MINUTE_MS } from "#app/system/time/clock.ts";
import { ticks } from "#core/basics/ticks.ts";
import { read } from "#support/archive.js";
import { FakeVenue, venueSettings } from "#support/fake-venue.js";
import { scratchFolder } from "#support/folders.js";
import { liveThrough } from "#support/year.js";

const NOON = Date.UTC(2027, 2, 23, 11);

/** A venue that has been open for an hour, and has lost nothing. */
async function openVenue() {
  const venue = new FakeVenue(scratchFolder(), venueSettings(), NOON);
  onTestFinished(() => venue.powerCut());
  venue.powerOn();
  await venue.run(10);
  for (let i = 0; i < 6; i++) await venue.advance(10 * MINUTE_MS);
  return venue;
}

const problemsOf = (venue) => venue.problems.all.join("\n");
const riverAge = (venue) => venue.child("simulator").riverAge;

test("a shortened year of faults, across a change to summer time", { tags: ["slow"] }, async () => {
  const figures = await liveThrough({ days: 16, seed: "short", faultsPerDay: 3, budgetGb: 0.006 });
  expect([figures.faults > 24, figures.restores > 0, figures.partitionsThinned > 0]).toEqual([true, true, true]);
  expect(figures.worstMisdatingHours).toBeLessThan(48);
});

test("if the archive is slow at the start, a temporary river is shown and reported, and then the saved one returns", async () => {
  const venue = await openVenue();
  await venue.powerCut();
  venue.archiveDelayMs = 12_000;
  venue.powerOn();
  await venue.run(11);
  expect([venue.status().healthy, riverAge(venue) < 600]).toEqual([true, true]);
  expect(problemsOf(venue)).toMatch(/started without its archive/);
  await venue.run(10);
  expect([riverAge(venue) > ticks(3600), venue.status().state]).toEqual([true, "ok"]);
});

test(
  "while the disk is full, the queue is bounded, holds one checkpoint, and feeds a restarted simulator",
  { tags: ["slow"] },
  async () => {
    const venue = await openVenue();
    venue.diskFull = true;
    for (let i = 0; i < 800; i++) await venue.advance(5000);
    const { batches } = venue.parts.archive.queue;
    expect([batches.length, batches.filter(({ checkpoint }) => checkpoint).length]).toEqual([MAX_QUEUED_BATCHES, 1]);
    expect(problemsOf(venue)).toMatch(/cannot be written: the disk is full/);
    const before = riverAge(venue);
    venue.child("simulator").hung = true;
    await venue.run(15);
    expect(riverAge(venue)).toBeGreaterThan(before);
    venue.diskFull = false;
    await venue.run(30);
    expect([venue.status().state, read(venue.folder, ({ end }) => end.tick)]).toEqual(["ok", riverAge(venue)]);
  },
);

test.each([
  ["has hung, a new one writes what is waiting", (venue) => (venue.child("Archive").hung = true), false],
  ["cannot write, the loss is logged", (venue) => (venue.diskFull = true), true],
])("at a quit, if the archive process %s", async (_, spoil, isLost) => {
  const venue = await openVenue();
  spoil(venue);
  await venue.run(8);
  const simulator = venue.child("simulator");
  await Promise.all([venue.parts.stop(), venue.run(8)]);
  expect(read(venue.folder, ({ end }) => end.tick) < simulator.riverAge).toBe(isLost);
  expect(/The last [89] s of the show could not be written/.test(venue.logLines.join())).toBe(isLost);
});

test("a backup that hangs or fails is reported, and is retried at longer and longer intervals", async () => {
  const venue = new FakeVenue(scratchFolder(), venueSettings(), NOON);
  onTestFinished(() => venue.powerCut());
  venue.backupsToHang = 4;
  venue.powerOn();
  const pass = async (hours) => {
    for (let i = 0; i < 6 * hours; i++) await venue.advance(10 * MINUTE_MS);
  };
  await pass(12);
  expect([venue.backupAttempts, problemsOf(venue)]).toEqual([
    4,
    expect.stringMatching(/could not be backed up: it did not finish/),
  ]);
  await pass(6);
  expect([listBackups(venue.folder).length, problemsOf(venue)]).toEqual([1, ""]);
});

test("a failing on_open is reported and tried again until it works", async () => {
  const venue = new FakeVenue(scratchFolder(), venueSettings(), NOON);
  onTestFinished(() => venue.powerCut());
  venue.commandsToFail = 2;
  venue.powerOn();
  await venue.run(65);
  expect([venue.projector, problemsOf(venue)]).toEqual([
    "off",
    expect.stringMatching(/hours.on_open failed: it did not finish in 60 s/),
  ]);
  await venue.run(40);
  expect([venue.projector, problemsOf(venue)]).toEqual(["on", ""]);
});
