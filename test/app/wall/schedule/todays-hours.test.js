import fc from "fast-check";
import { expect, test } from "vitest";
import { localTime, parseTimeSpan } from "#app/system/time/dates.ts";
import { isOpen, nextChanges, timeOpen } from "#app/wall/schedule/hours.ts";
import { RemoteOverride } from "#app/wall/schedule/remote-override.ts";
import { isOverridden, overrideFor } from "#app/wall/schedule/todays-hours.ts";
import { describeWhen } from "#core/messages/describe-when.ts";
import { FakeClock } from "#support/fake-clock.js";
import { scratchFolder } from "#support/folders.js";
import { servicesWith } from "#support/services.js";
import { settingsWith } from "#support/settings.js";

const ZONE = "Europe/Paris";
const hoursWith = (changes) => settingsWith({ "hours.time_zone": ZONE, ...changes }).hours;
const WEEK = hoursWith({
  "hours.daily": "10:00-18:00",
  "hours.monday": "closed",
  "hours.friday": "10:00-13:00, 14:00-01:00",
});
/** In March 2027, when the 26th is a Friday and the clocks go forward on the 28th. */
const at = (dayAndTime) => parseTimeSpan(`2027-03-${dayAndTime}`, "time", ZONE).start;

function next(hours, now) {
  const { open, close } = nextChanges(hours, at(now));
  return [open, close].map((time) => time && localTime(time, ZONE).slice("2027-03-".length));
}

test.each([
  ["25T09:00", "25T10:00", "25T18:00"],
  ["25T10:00", "26T10:00", "25T18:00"],
  ["26T13:30", "26T14:00", "27T01:00"],
  ["27T19:00", "28T10:00", "28T18:00"],
  ["28T18:00", "30T10:00", "30T18:00"],
])("from %s it next opens at %s, and closes at %s", (now, ...expected) => expect(next(WEEK, now)).toEqual(expected));

test("a show that never opens or never closes has no next time, but a yearly holiday is found", () => {
  expect(next(hoursWith({}), "25T12:00")).toEqual([undefined, undefined]);
  expect(next(hoursWith({ "hours.daily": "closed" }), "25T12:00")).toEqual([undefined, undefined]);
  const { close } = nextChanges(hoursWith({ "hours.closed": ["03-24"] }), at("25T12:00"));
  expect(localTime(close, ZONE)).toBe("2028-03-24T00:00");
});

test("the show really does open and close at those times", () => {
  fc.assert(
    fc.property(fc.integer({ min: at("20T00:00"), max: at("31T00:00") }), (now) => {
      const { open, close } = nextChanges(WEEK, now);
      expect([open - 1, open, close - 1, close].map((time) => isOpen(WEEK, time))).toEqual([false, true, true, false]);
      expect(open < close).toBe(!isOpen(WEEK, now));
    }),
  );
});

test.each([
  ["staying open late", "25T15:00", { close: "21:30" }, ["26T10:00", "25T21:30"]],
  ["staying open past midnight", "25T15:00", { close: "02:00" }, ["26T10:00", "26T02:00"]],
  ["closing early", "25T15:00", { close: "16:00" }, ["26T10:00", "25T16:00"]],
  ["closing now, which skips a late evening too", "26T11:00", { close: "now" }, ["27T10:00", "27T18:00"]],
  ["closing after midnight, which spares the new day", "27T00:30", { close: "now" }, ["27T10:00", "27T18:00"]],
  ["a later closing that is set before opening", "25T08:00", { close: "21:00" }, ["25T10:00", "25T21:00"]],
  ["opening on a closed day", "29T12:00", { close: "15:00", open_now: true }, ["30T10:00", "29T15:00"]],
])("%s", (_, now, choice, expected) => {
  const hours = { ...WEEK, override: overrideFor(WEEK, at(now), choice) };
  expect(next(hours, now)).toEqual(expected);
  expect([isOverridden(hours, at(now)), isOverridden(hours, at("30T07:00"))]).toEqual([true, false]);
});

test("a closing time that has passed is refused", () => {
  expect(() => overrideFor(WEEK, at("25T15:00"), { close: "14:00" })).toThrow("14:00 has passed today");
  expect(() => overrideFor(WEEK, at("26T00:45"), { close: "00:30" })).toThrow("00:30 has passed today");
});

test("days are named in the show's zone, even as the clocks change", () => {
  const when = (time) => describeWhen(at(time), at("27T23:30"), ZONE);
  expect(["27T23:45", "28T10:00", "29T00:10"].map(when)).toEqual([
    "today at 23:45",
    "tomorrow at 10:00",
    expect.stringMatching(/^on Monday,? 29 March at 00:10$/),
  ]);
});

test("a closing time that comes before the opening is refused, with the opening", () => {
  const choose = (now, close) => () => overrideFor(WEEK, at(now), { close, open_now: false });
  expect(choose("25T08:00", "09:00")).toThrow(
    "will not be open by 09:00, so nothing was changed. It next opens today at 10:00",
  );
  expect(choose("25T19:00", "21:00")).toThrow("It next opens tomorrow at 10:00");
});

test("the time open is what a count of every minute gives, even as the clocks change", () => {
  const minute = fc.integer({ min: at("26T00:00") / 60_000, max: at("29T00:00") / 60_000 });
  const hours = { ...WEEK, sunday: "01:00-05:07", override: overrideFor(WEEK, at("27T12:00"), { close: "12:34" }) };
  fc.assert(
    fc.property(minute, fc.nat(1500), (start, length) => {
      const open = Array.from({ length }, (_, i) => isOpen(hours, 60_000 * (start + i))).filter(Boolean);
      expect(timeOpen(hours, 60_000 * start, 60_000 * (start + length))).toBe(60_000 * open.length);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a hub's request outlasts a restart, and its hours end by themselves", async () => {
  const [folder, clock] = [scratchFolder(), new FakeClock(at("25T12:00"))];
  const start = () => new RemoteOverride({ ...servicesWith(clock), settings: { current: { hours: WEEK } } }, folder);
  start().set(false);
  const openAfterRestart = () => ["25T12:30", "26T11:00"].map((time) => isOpen(start().current(), at(time)));
  await expect.poll(openAfterRestart).toEqual([false, true]);
});
