import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, onTestFinished } from "vitest";
import { lastTickIn, listBackups } from "#app/data/archive/backups.ts";
import { archivePath } from "#app/data/archive/files.ts";
import { PARTITION_TICKS } from "#app/data/archive/format.ts";
import { readArchive } from "#app/data/archive/reader.ts";
import { bytesUsed } from "#app/data/archive/disk-budget.ts";
import { verifyArchive } from "#app/data/archive/verify.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "#app/system/time/clock.ts";
import { Random } from "#core/basics/random.ts";
import { read } from "./archive.js";
import { FakeVenue, VENUE_DISPLAYS, venueSettings } from "./fake-venue.js";
import { scratchFolder } from "./folders.js";

const STEP_MS = 10 * MINUTE_MS;
/** Any fault must be over this many seconds after its cause has gone. A failing opening command takes the longest. */
const RECOVERY_SECONDS = 330;
const PARIS = new Intl.DateTimeFormat("en", {
  timeZone: "Europe/Paris",
  weekday: "short",
  hour: "numeric",
  hourCycle: "h23",
});

/** Worked out apart from the product's own scheduler. */
function shouldBeOpen(time) {
  const { weekday, hour } = Object.fromEntries(PARIS.formatToParts(time).map(({ type, value }) => [type, value]));
  return weekday !== "Mon" && hour >= 10 && hour < 18;
}

async function wait(venue, minutes) {
  for (let left = minutes * MINUTE_MS; left > 0; left -= STEP_MS) await venue.advance(Math.min(left, STEP_MS));
}

async function powerCut(venue, minutes, whileOff) {
  await venue.powerCut();
  await wait(venue, minutes);
  whileOff?.();
  venue.powerOn();
  await venue.run(30);
}

async function hang(venue, name) {
  Object.assign(venue.child(name) ?? {}, { hung: true });
  await venue.run(30);
}

/** Each causes a fault, lets some time pass, and removes the cause. `between` gives a seeded whole number. */
const FAULTS_OF_A_YEAR = {
  "power cut": (venue, between) => powerCut(venue, between(1, 90)),
  "slow archive at the start": (venue) => powerCut(venue, 1, () => (venue.archiveDelayMs = 10_000)),
  async "full disk at the start"(venue, between) {
    await powerCut(venue, 1, () => (venue.diskFull = true));
    await wait(venue, between(5, 60));
    venue.diskFull = false;
  },
  async "full disk"(venue, between) {
    venue.diskFull = true;
    await wait(venue, between(10, 300));
    expect(venue.parts.archive.queue.batches.filter(({ checkpoint }) => checkpoint).length).toBeLessThanOrEqual(1);
    venue.diskFull = false;
  },
  async "emptied archive"(venue) {
    if (listBackups(venue.folder).length === 0) return;
    await powerCut(venue, 1, () => truncateSync(archivePath(venue.folder), 0));
    // The only fault that loses anything: the river goes back to its last backup.
    venue.riverAge = read(venue.folder, (archive) => archive.resumeState()).checkpoint.landscape.run.age;
    venue.restores++;
  },
  "hung simulator": (venue) => hang(venue, "simulator"),
  "hung view": (venue) => hang(venue, "view"),
  "hung archive": (venue) => hang(venue, "Archive"),
  "hung backup": (venue) => (venue.backupsToHang = 1),
  "failing command": (venue, between) => (venue.commandsToFail = between(1, 4)),
  async "wrong clock"(venue, between) {
    const size = [between(3, 600) * MINUTE_MS, between(1, 400) * DAY_MS][between(0, 1)];
    venue.clock.error = between(0, 1) ? size : -size;
    await venue.run(6);
    await wait(venue, between(0, 120));
    venue.clock.error = 0;
  },
  async "displays off"(venue, between) {
    venue.connectedDisplays = VENUE_DISPLAYS.slice(between(1, 2));
    await venue.run(5);
    if (shouldBeOpen(venue.clock.trueTime)) expect(venue.status().state).toBe("degraded");
    await wait(venue, between(0, 60));
    venue.connectedDisplays = VENUE_DISPLAYS;
  },
};

function observe(venue) {
  const { open, healthy, displays } = venue.status();
  return {
    open,
    healthy,
    projector: venue.projector,
    drawing: displays.filter(({ fps }) => fps > 0).length,
    sameRiver: !open || venue.child("simulator")?.riverAge >= venue.riverAge,
    written: venue.parts.archive.queue.batches.length === 0,
  };
}

async function expectRunningProperly(venue) {
  const wanted = () => {
    const open = shouldBeOpen(venue.clock.trueTime);
    return {
      open,
      healthy: true,
      projector: open ? "on" : "off",
      drawing: open ? 3 : 0,
      sameRiver: true,
      written: true,
    };
  };
  for (let second = 0; second < RECOVERY_SECONDS && !isDeepStrictEqual(observe(venue), wanted()); second++)
    await venue.run(1);
  expect(observe(venue), venue.logLines.slice(-12).join("\n")).toEqual(wanted());
  // A minute is allowed for what a power cut or a hang can lose.
  if (wanted().open) venue.riverAge = Math.max(venue.riverAge, venue.child("simulator").riverAge - 3600);
}

/** Returns the largest error in the date of a record that was made under a wrong clock. */
function expectRightDates(archive, afterTick) {
  let worst = 0;
  for (const { time, swell: trueTime, width: clockError } of archive.lines("scar", afterTick, Infinity)) {
    if (clockError === 0) expect(time - trueTime).toBe(0);
    worst = Math.max(worst, Math.abs(time - trueTime));
  }
  return worst;
}

function expectHealthyFiles(venue, tickTwoDaysAgo, budgetGb) {
  const backups = listBackups(venue.folder);
  const { tick, checkpoint } = readArchive(backups[0], (backup) => backup.resumeState());
  expect([tick >= tickTwoDaysAgo, checkpoint.landscape.run.age > 0]).toEqual([true, true]);
  const bytes = [archivePath(venue.folder), ...backups].reduce((sum, file) => sum + readArchive(file, bytesUsed), 0);
  expect(bytes).toBeLessThanOrEqual(budgetGb * 1e9);
  expect(readdirSync(join(venue.folder, "backups")).length).toBeLessThanOrEqual(2);
}

/** Lives through some days from 21 March 2027, a week before summer time, under a seeded storm. Returns its figures. */
export async function liveThrough({ days, seed, faultsPerDay, budgetGb }) {
  const random = new Random(seed, "storm");
  const between = (least, most) => Math.floor(random.between(least, most + 1));
  const start = Date.UTC(2027, 2, 21, 3);
  const venue = Object.assign(new FakeVenue(scratchFolder(), venueSettings(budgetGb), start), {
    riverAge: 0,
    restores: 0,
  });
  onTestFinished(() => venue.powerCut());
  venue.powerOn();
  const names = Object.keys(FAULTS_OF_A_YEAR);
  const figures = { seed, faults: 0, mostTimers: 0, mostProblems: 0 };
  const lastTicks = [];
  for (let day = 1; day <= days; day++) {
    const restoresBefore = venue.restores;
    while (venue.clock.trueTime < start + day * DAY_MS) {
      await venue.advance(STEP_MS);
      await expectRunningProperly(venue);
      // Four in five faults come in opening hours. Each kind takes its turn, so that a short run has them all.
      const share = shouldBeOpen(venue.clock.trueTime) ? 0.8 / 48 : 0.2 / 96;
      if (day === 1 || !random.chance(faultsPerDay * share)) continue;
      const name = names[figures.faults < names.length ? figures.faults : between(0, names.length - 1)];
      figures.faults++;
      venue.logLines.push(`--- day ${day}: ${name}`);
      await FAULTS_OF_A_YEAR[name](venue, between);
      await expectRunningProperly(venue);
    }
    if (venue.restores > restoresBefore) lastTicks.fill(0);
    lastTicks.push(lastTickIn(archivePath(venue.folder)));
    expectHealthyFiles(venue, lastTicks.at(-3) ?? 0, budgetGb);
    read(venue.folder, (archive) => expectRightDates(archive, lastTicks.at(-3) ?? 0));
    figures.mostTimers = Math.max(figures.mostTimers, venue.clock.timers.size);
    figures.mostProblems = Math.max(figures.mostProblems, venue.problems.all.length);
    expect([venue.children.size <= 6, figures.mostTimers <= 25, figures.mostProblems <= 6]).toEqual([true, true, true]);
    venue.logLines = venue.logLines.slice(-50);
  }
  expect(verifyArchive(archivePath(venue.folder))).toEqual([]);
  return read(venue.folder, (archive) => ({
    ...figures,
    restores: venue.restores,
    backups: venue.backupAttempts,
    worstMisdatingHours: expectRightDates(archive, -1) / HOUR_MS,
    partitionsThinned:
      Math.floor(archive.end.tick / PARTITION_TICKS) - archive.partitionsBetween(0, Infinity).length + 1,
  }));
}
