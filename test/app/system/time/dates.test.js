import { expect, test } from "vitest";
import { HOUR_MS } from "#app/system/time/clock.ts";
import { formatDay, formatTime, parseTimeSpan } from "#app/system/time/dates.ts";

const HALF_PAST_TWO = new Date(2027, 2, 1, 14, 30).getTime();

test.each([
  "2027-03-01T14:30",
  "2027-03-01 14:30:00",
  " 2027/3/1 14:30 ",
  "2027.03.01t14:30",
  "20270301T1430",
  formatTime(HALF_PAST_TWO, ""),
])("%j is half past two, local time", (text) => expect(parseTimeSpan(text, "--at", "").start).toBe(HALF_PAST_TWO));

test.each(["2027-03-01T14:30Z", "2027-03-01 14:30 utc", "2027-03-01T23:30+09:00", "2027-03-01T09:30:00.000-0500"])(
  "%j says its own zone",
  (text) => expect(parseTimeSpan(text, "--at", "").start).toBe(Date.UTC(2027, 2, 1, 14, 30)),
);

test("dates are read and written in the venue's zone, through a change to summer time", () => {
  expect(parseTimeSpan("2027-03-21", "--at", "Asia/Tokyo").start).toBe(Date.UTC(2027, 2, 20, 15));
  const { start, end } = parseTimeSpan("2027-03-28", "--at", "Europe/Paris");
  expect([formatTime(start, "Europe/Paris"), end + 1 - start]).toEqual(["2027-03-28T00:00:00+01:00", 23 * HOUR_MS]);
  expect(parseTimeSpan("2027-03-21T14:30Z", "--at", "Asia/Tokyo").start).toBe(Date.UTC(2027, 2, 21, 14, 30));
  expect(formatDay(Date.UTC(2027, 2, 20, 15), "Asia/Tokyo")).toBe("2027-03-21");
});

test("a date is its whole local day", () => {
  expect(parseTimeSpan("2027-03-01", "--at", "")).toEqual({
    start: +new Date(2027, 2, 1),
    end: new Date(2027, 2, 2) - 1,
  });
});

test.each([
  ["01/03/2027", /day first or month first/],
  ["2027-02-30", /is not a time/],
  ["2027-03-01T25:00", /is not a time/],
  ["2027111", /is not a time/],
  ["yesterday", /--at "yesterday" is not a time. Write it as 2027-03-21/],
])("%j is refused", (text, reason) => expect(() => parseTimeSpan(text, "--at", "")).toThrow(reason));
