import * as z from "zod";
import { list, table } from "./kinds.ts";

/** The kinds of value that opening hours take. Each is kept in one plain spelling. */

export const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] as const;

const CLOCK = /^(\d\d?)(?:[:.h]?(\d\d)|h)?(?:([ap])\.?m\.?)?$/;
const two = (number: number): string => String(number).padStart(2, "0");

function clockOf(spelling: string): string | undefined {
  const [, hours, minutes = "0", half] = CLOCK.exec(spelling) ?? [];
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours);
  const valid = Number(minutes) < 60 && 60 * hour + Number(minutes) <= 1440 && !(half && Number(hours) > 12);
  return valid ? `${two(hour)}:${two(Number(minutes))}` : undefined;
}

function spanOf(spelling: string): string | undefined {
  const ends = spelling.split(/[-–—]|to/);
  const [from, to] = ends.map(clockOf);
  if (ends.length !== 2 || !from || !to || from === to) return undefined;
  // "10-5" is far more often an afternoon than a night, so it must say which.
  return to < from && from < "13:00" && to > "00:00" && !/^0|m/.test(ends[1]) ? undefined : `${from}-${to}`;
}

const timesError = '"closed", or times by the 24-hour clock such as "10:00-18:00" or "10:00-13:00, 14:00-01:00"';
export const times = z.preprocess(
  (value) => {
    if (typeof value !== "string") return value;
    const tidy = value.toLowerCase().replaceAll(/\s/g, "");
    if (tidy === "closed") return tidy;
    const spans = tidy.split(/[,;]/).map(spanOf);
    return spans.includes(undefined) ? [value] : spans.join(", ");
  },
  z.string({ error: timesError }),
);
export const timesOrUsual = z.union([z.literal(""), times], { error: timesError });

const dateError = 'a date such as "2027-12-25", or "12-25" for that day of December in every year';
const date = z.preprocess(
  (value) => {
    const [, year, month, day] = /^(?:(\d{4})[-/.])?(\d\d?)[-/.](\d\d?)$/.exec(String(value).trim()) ?? [];
    // With no year in front, only the one spelling says which number is the month.
    if (!day || (!year && !/^\d\d-\d\d$/.test(String(value).trim()))) return value;
    return [year, two(Number(month)), two(Number(day))].filter(Boolean).join("-");
  },
  z
    .string({ error: dateError })
    .refine((value) => z.iso.date().safeParse(value.length === 5 ? `2028-${value}` : value).success, dateError),
);
export const dates = list(date);
export const specialDays = list(table({ date, open: times }));

function knownZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

const zoneError = 'a time zone such as "Europe/Paris", or "" for the machine\'s own';
export const timeZone = z
  .string({ error: zoneError })
  .trim()
  .refine((name) => name === "" || knownZone(name), zoneError);
