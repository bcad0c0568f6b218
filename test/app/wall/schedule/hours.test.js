import { expect, test } from "vitest";
import { isOpen } from "#app/wall/schedule/hours.ts";
import { settingsWith } from "#support/settings.js";

const { hours } = settingsWith({
  "hours.time_zone": "Europe/Paris",
  "hours.daily": "10:00-18:00",
  "hours.monday": "Closed",
  "hours.friday": "10:00-13:00, 14:00-01:00",
  "hours.closed": ["12-25", "2027/5/1"],
  "hours.special": [{ date: "2027-03-29", open: "12-16" }],
});

test.each([
  ["2027-03-27T08:59Z", false, "before opening, in winter time"],
  ["2027-03-27T09:00Z", true, "at opening"],
  ["2027-03-28T08:00Z", true, "an hour sooner on the day that the clocks go forward"],
  ["2027-03-28T16:00Z", false, "at closing that day"],
  ["2027-10-31T08:30Z", false, "an hour later on the day that they go back"],
  ["2027-03-22T12:00Z", false, "on a Monday"],
  ["2027-03-29T12:00Z", true, "on a special Monday"],
  ["2027-03-26T12:30Z", false, "at Friday's lunch"],
  ["2027-03-26T23:59Z", true, "after midnight on a late Friday"],
  ["2027-03-27T00:00Z", false, "when that ends"],
  ["2027-05-01T12:00Z", false, "on a closed date"],
  ["2031-12-25T12:00Z", false, "on a date closed every year"],
])("at %s open is %s: %s", (time, open) => expect(isOpen(hours, Date.parse(time))).toBe(open));

test("by default it is always open", () => {
  for (let minute = 0; minute < 1440; minute++) expect(isOpen(settingsWith().hours, 60_000 * minute)).toBe(true);
});

test.each(["9:30-17:00", "09.30 – 17.00", "9:30am to 5 PM", "0930-1700", "9h30-17h"])(
  "%j is the same hours",
  (times) => {
    expect(settingsWith({ "hours.daily": times }).hours.daily).toBe("09:30-17:00");
  },
);

test.each([
  ["hours.daily", "1-5pm", /24-hour clock/],
  ["hours.daily", "10-5", /24-hour clock/],
  ["hours.daily", "10:00-25:00", /24-hour clock/],
  ["hours.closed", "25/12/2027", /a date such as "2027-12-25"/],
  ["hours.closed", "01/05", /a date such as/],
  ["hours.closed", "2027-02-29", /a date such as/],
  ["hours.time_zone", "Paris", /a time zone such as "Europe\/Paris"/],
])("%s = %j is refused", (name, value, reason) => expect(() => settingsWith({ [name]: value })).toThrow(reason));
