// Dates as people read and type them. `zone` is `hours.time_zone`: a name such as "Asia/Tokyo", or "" for the machine's own.

import { tz } from "@date-fns/tz";
import { formatISO } from "date-fns/formatISO";
import { parseISO } from "date-fns/parseISO";
import { quoted, UserError } from "#config/user-error.ts";
import { DAY_MS } from "./clock.ts";

/** A date means its whole day, and a time its whole minute or second, unless it has a fraction. Both ends are included. */
export interface TimeSpan {
  start: number;
  end: number;
}

const DATE_AND_TIME =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:(?:T|,?\s+)(\d\d?):?(\d\d)(?::?(\d\d(?:[.,]\d+)?))?\s*(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/;

const inZone = (zone: string): { in?: ReturnType<typeof tz> } => (zone ? { in: tz(zone) } : {});

export function resolveZone(zone: string): string {
  return zone || new Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** Reads an ISO date or date-time, allowing slashes, a space and single digits. `option` names it in the error message. */
export function parseTimeSpan(text: string, option: string, zone: string): TimeSpan {
  const normalised = text
    .trim()
    .toUpperCase()
    .replace(/^(\d{4})(\d\d)(\d\d)/, "$1-$2-$3");
  const [, year, month, day, hour, minute, second, offset = ""] = DATE_AND_TIME.exec(normalised) ?? [];
  const twoDigits = (digits = ""): string => digits.padStart(2, "0");
  const thatDayAt = (time: string): number =>
    parseISO(
      `${year}-${twoDigits(month)}-${twoDigits(day)}T${time}${offset.replace("UTC", "Z")}`,
      inZone(zone),
    ).getTime();
  const start = thatDayAt(`${twoDigits(hour)}:${twoDigits(minute)}:${second ?? "00"}`);
  const length = second === undefined ? 59_999 : /[.,]/.test(second) ? 0 : 999;
  if (year && !Number.isNaN(start))
    return { start, end: hour === undefined ? thatDayAt("23:59:59.999") : start + length };
  const why = /^\d\d?[-/.]\d\d?[-/.]\d/.test(normalised) ? "could be read day first or month first" : "is not a time";
  throw new UserError(`${option} ${quoted(text)} ${why}. Write it as 2027-03-21, or 2027-03-21T14:30.`);
}

/** As in 2027-03-21T14:30:00+09:00. */
export function formatTime(time: number, zone: string): string {
  return formatISO(time, inZone(zone));
}

/** As in 2027-03-21. */
export function formatDay(time: number, zone: string): string {
  return formatISO(time, { ...inZone(zone), representation: "date" });
}

/** As in "2027-03-21T14:30". Local times sort as text. */
export function localTime(time: number, zone: string): string {
  return formatTime(time, zone).slice(0, "YYYY-MM-DDTHH:MM".length);
}

/** Both dates are "YYYY-MM-DD". */
export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, "YYYY-MM-DD".length);
}
