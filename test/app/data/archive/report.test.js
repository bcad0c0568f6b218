import { expect, onTestFinished, test } from "vitest";
import { monthlyReport, parseMonth } from "#app/data/report/monthly-report.ts";
import { reportPage } from "#app/data/report/report-page.ts";
import { HOUR_MS } from "#app/system/time/clock.ts";
import { CONSOLE_ACTOR, PRESENTER_ACTOR } from "#core/events/actor.ts";
import { hasMarks } from "#core/history/lines.ts";
import { BatchCutter } from "#core/show/batches.ts";
import { FINGER } from "#support/actors.js";
import { fill, read } from "#support/archive.js";
import { FakeVenue, venueSettings } from "#support/fake-venue.js";
import { scratchFolder } from "#support/folders.js";
import { settingsWith } from "#support/settings.js";
import { Visit } from "#support/visitors.js";

/** Three minutes before April begins in Tokyo. */
const START = Date.parse("2027-03-31T23:57:00+09:00");

/** Visits of 20 and 50 s before midnight, and of 0, 10 and 40 s after. A presenter's touch falls in a gap. */
function scriptedArchive() {
  const visit = new Visit("a", { setup: "table", seconds: 0 });
  const { submit } = visit.simulation.router;
  const tap = (at) => () => {
    visit.touch(1, at);
    visit.lift(1);
  };
  const town = () => {
    visit.chooseTool(2, "town");
    visit.touch(2, [30, 18]);
    visit.lift(2);
  };
  const script = new Map([
    ...[10, 30, 80, 120, 130, 190, 240, 250, 300].map((second, i) => [second, tap([8 * i - 35, 9])]),
    [100, () => submit({ type: "language", code: "fr" }, FINGER)],
    [160, () => submit({ type: "perturb", x: 0.5, y: 0.5, strength: 1 }, PRESENTER_ACTOR)],
    [245, tap(visit.button("flood"))],
    [340, town],
  ]);
  const batches = new BatchCutter(visit.show);
  const all = [];
  for (let tick = 1; tick <= 360 * 60; tick++) {
    script.get(tick / 60)?.();
    visit.events.push(...visit.simulation.step(START + (1000 * tick) / 60).events);
    if (batches.step()) all.push(batches.take());
  }
  const folder = scratchFolder();
  fill(folder, all);
  return { folder, lakes: visit.since(0, "cutoff").filter(({ visitor }) => visitor) };
}

test("scripted visits of known length give the right report, in local time", { tags: ["slow"] }, () => {
  const { folder, lakes } = scriptedArchive();
  const { hours, venue } = settingsWith({
    "hours.time_zone": "Asia/Tokyo",
    "hours.daily": "20:00-00:30",
    "venue.credit": "<b>Ours</b>",
  });
  const now = Date.parse("2027-04-02T12:00:00+09:00");
  const [march, april, may] = ["2027-03", "2027-04", "2027-05"].map((month) =>
    read(folder, (archive) => monthlyReport(archive, month, hours, now)),
  );

  expect(march.days.map(({ date }) => date)).toEqual(["2027-03-31"]);
  expect(march.total).toMatchObject({ visits: 2, medianSeconds: 35, touches: 6, languages: { en: 1, fr: 1 } });
  expect([march.total.hoursUp, march.total.hoursOpen]).toEqual([expect.closeTo(0.05, 2), expect.closeTo(0.05, 2)]);
  expect(april.total).toMatchObject({ visits: 3, medianSeconds: 10, tools: { town: 1, levee: 0, dig: 0, flood: 1 } });
  expect(april.days.map(({ visits, hoursOpen }) => [visits, hoursOpen])).toEqual([
    [3, 4.5],
    [0, 0.5],
  ]);
  expect(lakes.length).toBeGreaterThan(2);
  expect([march.total.lakes, april.total.lakes]).toEqual(
    [true, false].map((early) => lakes.filter(({ tick }) => tick < 180 * 60 === early).length),
  );
  expect(may.days).toEqual([]);
  expect(reportPage(march, venue, "Asia/Tokyo").valueOf()).toMatch(/March 2027[^]*&lt;b&gt;Ours[^]*35 s[^]*French/);
});

test("a month is read as people type it", () => {
  expect(["2027-03", "2027/3", " 03.2027 ", "3/2027"].map(parseMonth)).toEqual(Array(4).fill("2027-03"));
  for (const typed of ["2027-13", "March", "03/04", "2027-03-21"])
    expect(() => parseMonth(typed)).toThrow(/is not a month/);
});

/** Plays a script of seconds on the clock, which go on during a pause, and returns the month's total. */
function totalAfter(seconds, script) {
  const visit = new Visit("a");
  const batches = new BatchCutter(visit.show);
  const all = [];
  for (let step = 1; step <= 60 * seconds; step++) {
    script[step / 60]?.(visit.simulation.router.submit);
    visit.events.push(...visit.simulation.step(Date.UTC(2027, 2, 10) + (1000 * step) / 60).events);
    if (batches.step()) all.push(batches.take());
  }
  const folder = scratchFolder();
  fill(folder, all);
  const { total } = read(folder, (archive) => monthlyReport(archive, "2027-03", settingsWith().hours, START));
  return {
    ...total,
    markedLakes: visit.show.history.records.filter((one) => one.kind === "lake" && hasMarks(one)),
  };
}
const tapBy =
  (actor, x = 0.5) =>
  (submit) =>
    submit({ type: "perturb", x, y: 0.3, strength: 1 }, actor);

test("lakes that staff began are not counted as visitors'", { tags: ["slow"] }, () => {
  const taps = Object.fromEntries([0.2, 0.35, 0.5, 0.65, 0.8].map((x, i) => [i + 1, tapBy(CONSOLE_ACTOR, x)]));
  const { visits, lakes, markedLakes } = totalAfter(60, taps);
  expect([visits, lakes, markedLakes.length > 0]).toEqual([0, 0, true]);
});

test("a pause of 55 s parts two visits", () => {
  const pause = (paused) => (submit) => submit({ type: "pause", paused }, CONSOLE_ACTOR);
  const script = { 1: tapBy(FINGER), 2: pause(true), 57: pause(false), 58: tapBy(FINGER) };
  expect(totalAfter(70, script)).toMatchObject({ visits: 2, medianSeconds: 0 });
});

test("hours open are those that were in force, whatever they are now, and include a power cut", async () => {
  const venue = new FakeVenue(scratchFolder(), venueSettings(), Date.parse("2027-03-30T10:00+02:00"));
  onTestFinished(() => venue.powerCut());
  const pass = async (hours) => {
    await venue.run(10);
    await venue.advance(hours * HOUR_MS - 10_000);
  };
  venue.powerOn();
  await pass(2);
  venue.settingsStore.apply([["hours.daily", "10:00-13:30"]]);
  await pass(1);
  await venue.powerCut();
  await venue.advance(47 * HOUR_MS);
  venue.settings = settingsWith({ "hours.time_zone": "Europe/Paris" });
  venue.powerOn();
  await pass(1);
  const { days } = read(venue.folder, (archive) =>
    monthlyReport(archive, "2027-03", venue.settings.hours, venue.clock.now()),
  );
  expect(days.map(({ hoursOpen }) => hoursOpen)).toEqual([expect.closeTo(3.5, 2), 3.5]);
});
