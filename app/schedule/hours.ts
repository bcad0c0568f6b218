import { WEEKDAYS } from "../../config/hours-schemas.ts";
import type { Settings } from "../../config/settings.ts";
import { MINUTE_MS } from "../time/clock.ts";
import { addDays, localTime, parseTimeSpan } from "../time/dates.ts";

type Hours = Settings["hours"];

/** A little over a year, so that a date which comes every year is always found. */
const DAYS_AHEAD = 370;

/** Times are "HH:MM", which sort as text. */
interface OpenPeriod {
  from: string;
  to: string;
  crossesMidnight: boolean;
}

function parsePeriods(times: string): OpenPeriod[] {
  if (times === "closed" || times === "") return [];
  return times.split(", ").map((period) => {
    const [from, to] = period.split("-");
    return { from, to, crossesMidnight: to < from };
  });
}

/** `date` is "YYYY-MM-DD". */
function periodsOn(hours: Hours, date: string): OpenPeriod[] {
  const exceptionOn = (key: string): string | undefined =>
    hours.special.find((special) => special.date === key)?.open ?? (hours.closed.includes(key) ? "closed" : undefined);
  const monthAndDay = date.slice("YYYY-".length);
  // JavaScript counts weekdays from Sunday, and WEEKDAYS from Monday.
  const weekday = WEEKDAYS.at(new Date(date).getUTCDay() - 1)!;
  return parsePeriods(exceptionOn(date) ?? exceptionOn(monthAndDay) ?? (hours[weekday] || hours.daily));
}

/** For hours that are the same on every day, such as "22:00-08:00". */
export function isWithinDailyHours(times: string, now: number, zone: string): boolean {
  return parsePeriods(times).some(({ from, to, crossesMidnight }) => {
    const [, time] = localTime(now, zone).split("T");
    return crossesMidnight ? time >= from || time < to : time >= from && time < to;
  });
}

function isOpenAt(hours: Hours, local: string): boolean {
  const { override } = hours;
  if (override && local >= override.from && local < override.until) return local < override.close;
  const [today, time] = local.split("T");
  return (
    periodsOn(hours, today).some(({ from, to, crossesMidnight }) => time >= from && (time < to || crossesMidnight)) ||
    periodsOn(hours, addDays(today, -1)).some(({ to, crossesMidnight }) => crossesMidnight && time < to)
  );
}

/** The scheduler polls this instead of setting alarms, so a clock change or a start at noon needs no special case. */
export function isOpen(hours: Hours, now: number): boolean {
  return isOpenAt(hours, localTime(now, hours.time_zone));
}

/** The local times on one date at which the show could open or close, in order. */
function boundariesOn(hours: Hours, date: string): string[] {
  const periods = [...periodsOn(hours, addDays(date, -1)), ...periodsOn(hours, date)];
  const times = ["00:00", ...periods.flatMap(({ from, to }) => [from, to])].filter((time) => time !== "24:00");
  const overridden = Object.values(hours.override ?? {}).filter((local) => local.startsWith(date));
  return [...times.map((time) => `${date}T${time}`), ...overridden].toSorted();
}

/** When the show next opens, and next closes. Either is undefined if that is not within `DAYS_AHEAD`. */
interface NextChanges {
  open?: number;
  close?: number;
}

/** For a show that never closes, a search covers a whole year. Every status needs one, so each is kept for a minute. */
const lastSearches = new WeakMap<Hours, { minute: number; next: NextChanges }>();

export function nextChanges(hours: Hours, now: number): NextChanges {
  const minute = Math.floor(now / MINUTE_MS);
  if (lastSearches.get(hours)?.minute !== minute) lastSearches.set(hours, { minute, next: searchAhead(hours, now) });
  return lastSearches.get(hours)!.next;
}

function searchAhead(hours: Hours, now: number): NextChanges {
  const start = localTime(now, hours.time_zone);
  const [today] = start.split("T");
  const next: NextChanges = {};
  let open = isOpenAt(hours, start);
  for (let days = 0; days <= DAYS_AHEAD && !(next.open && next.close); days++)
    for (const local of boundariesOn(hours, addDays(today, days))) {
      if (local <= start || isOpenAt(hours, local) === open) continue;
      open = !open;
      next[open ? "open" : "close"] ??= parseTimeSpan(local, "hours", hours.time_zone).start;
    }
  return next;
}
