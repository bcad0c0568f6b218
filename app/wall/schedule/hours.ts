import { WEEKDAYS } from "#config/hours-schemas.ts";
import type { Settings } from "#config/settings.ts";
import { MINUTE_MS } from "#app/system/time/clock.ts";
import { addDays, formatDay, localTime, parseTimeSpan, resolveZone } from "#app/system/time/dates.ts";

/** The settings that say when the show is open. */
export type OpeningHours = Omit<Settings["hours"], "on_open" | "on_close">;

/** The hours in force from a time on. */
export interface HoursChange {
  time: number;
  hours: OpeningHours;
}

/** For storing: the commands can hold passwords, and the machine's own zone can change. */
export function openingHoursOf({ on_open: _onOpen, on_close: _onClose, ...hours }: Settings["hours"]): OpeningHours {
  return { ...hours, time_zone: resolveZone(hours.time_zone) };
}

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
export function periodsOn(hours: OpeningHours, date: string): OpenPeriod[] {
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

function isOpenAt(hours: OpeningHours, local: string): boolean {
  const { override } = hours;
  if (override && local >= override.from && local < override.until) return local < override.close;
  const [today, time] = local.split("T");
  return (
    periodsOn(hours, today).some(({ from, to, crossesMidnight }) => time >= from && (time < to || crossesMidnight)) ||
    periodsOn(hours, addDays(today, -1)).some(({ to, crossesMidnight }) => crossesMidnight && time < to)
  );
}

/** The scheduler polls this instead of setting alarms, so a clock change or a start at noon needs no special case. */
export function isOpen(hours: OpeningHours, now: number): boolean {
  return isOpenAt(hours, localTime(now, hours.time_zone));
}

/** The local times on one date at which the show could open or close, in order. */
function boundariesOn(hours: OpeningHours, date: string): string[] {
  const periods = [...periodsOn(hours, addDays(date, -1)), ...periodsOn(hours, date)];
  const times = ["00:00", ...periods.flatMap(({ from, to }) => [from, to])].filter((time) => time !== "24:00");
  const overridden = Object.values(hours.override ?? {}).filter((local) => local.startsWith(date));
  return [...times.map((time) => `${date}T${time}`), ...overridden].toSorted();
}

/** How long the show is open from one time up to another, in milliseconds. */
export function timeOpen(hours: OpeningHours, start: number, end: number): number {
  const zone = hours.time_zone;
  const edges = [start, end];
  for (let date = formatDay(start, zone); date <= formatDay(end, zone); date = addDays(date, 1))
    edges.push(...boundariesOn(hours, date).map((local) => parseTimeSpan(local, "hours", zone).start));
  const within = edges.filter((time) => time >= start && time <= end).toSorted((a, b) => a - b);
  return within.slice(1).reduce((sum, time, i) => sum + (isOpen(hours, within[i]) ? time - within[i] : 0), 0);
}

/** When the show next opens, and next closes. Either is undefined if that is not within `DAYS_AHEAD`. */
interface NextChanges {
  open?: number;
  close?: number;
}

/** For a show that never closes, a search covers a whole year. Every status needs one, so each is kept for a minute. */
const lastSearches = new WeakMap<OpeningHours, { minute: number; next: NextChanges }>();

export function nextChanges(hours: OpeningHours, now: number): NextChanges {
  const minute = Math.floor(now / MINUTE_MS);
  if (lastSearches.get(hours)?.minute !== minute) lastSearches.set(hours, { minute, next: searchAhead(hours, now) });
  return lastSearches.get(hours)!.next;
}

function searchAhead(hours: OpeningHours, now: number): NextChanges {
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
