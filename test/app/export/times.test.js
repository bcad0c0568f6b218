import { expect, test } from "vitest";
import { spanOf, spelt } from "../../../app/export/times.ts";

const HALF_PAST_TWO = new Date(2027, 2, 1, 14, 30).getTime();

test.each([
  "2027-03-01T14:30",
  "2027-03-01 14:30:00",
  " 2027/3/1 14:30 ",
  "2027.03.01t14:30",
  "20270301T1430",
  spelt(HALF_PAST_TWO),
])("%j is half past two, local time", (text) => expect(spanOf(text, "--at").start).toBe(HALF_PAST_TWO));

test.each(["2027-03-01T14:30Z", "2027-03-01 14:30 utc", "2027-03-01T23:30+09:00", "2027-03-01T09:30:00.000-0500"])(
  "%j says its own zone",
  (text) => expect(spanOf(text, "--at").start).toBe(Date.UTC(2027, 2, 1, 14, 30)),
);

test("a date is its whole local day", () => {
  expect(spanOf("2027-03-01", "--at")).toEqual({ start: +new Date(2027, 2, 1), end: new Date(2027, 2, 2) - 1 });
});

test.each([
  ["01/03/2027", /day first or month first/],
  ["2027-02-30", /is not a time/],
  ["2027-03-01T25:00", /is not a time/],
  ["2027111", /is not a time/],
  ["yesterday", /--at "yesterday" is not a time. Write it as 2027-03-21/],
])("%j is refused", (text, reason) => expect(() => spanOf(text, "--at")).toThrow(reason));
