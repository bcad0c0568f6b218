import { quoted, UserError } from "#config/user-error.ts";
import { TRAY_ITEMS } from "#core/events/events.ts";
import type { Visit } from "#core/history/visits.ts";
import { HOUR_MS } from "#app/system/time/clock.ts";
import { addDays, parseTimeSpan, type TimeSpan } from "#app/system/time/dates.ts";
import { type HoursChange, type OpeningHours, timeOpen } from "#app/wall/schedule/hours.ts";
import { summarise } from "../archive/console-queries.ts";
import { PARTITION_TICKS } from "../archive/format.ts";
import type { ArchiveReader } from "../archive/reader.ts";

export interface UseFigures {
  visits: number;
  /** Undefined if there were no visits. */
  medianSeconds?: number;
  touches: number;
  /** Cutoffs of bends that a visitor began. */
  lakes: number;
  tools: Visit["tools"];
  /** Visits in each language, by its code. */
  languages: Record<string, number>;
  hoursUp: number;
  hoursOpen: number;
}

export interface MonthlyReport {
  /** As in 2027-03. */
  month: string;
  total: UseFigures;
  days: (UseFigures & { date: string })[];
}

/** Takes 2027-03, with any of the usual separators, or the month first. */
export function parseMonth(typed: string): string {
  const [first = "", second = "", ...rest] = typed.trim().split(/[-/. ]/);
  const [year, month] = first.length === 4 ? [first, second] : [second, first];
  if (rest.length > 0 || !/^[12]\d{3}$/.test(year) || !/^(0?[1-9]|1[0-2])$/.test(month))
    throw new UserError(`${quoted(typed)} is not a month. Write it as 2027-03.`);
  return `${year}-${month.padStart(2, "0")}`;
}

function median(values: number[]): number | undefined {
  const sorted = values.toSorted((a, b) => a - b);
  return values.length > 0 ? (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2 : undefined;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The first hours that were recorded also stand for the time before them. */
function hoursOpenIn({ start, end }: TimeSpan, changes: HoursChange[]): number {
  const lengths = changes.map(({ time, hours }, i) => {
    const from = i === 0 ? start : Math.max(start, time);
    const until = Math.min(end + 1, changes.at(i + 1)?.time ?? Infinity);
    return from < until ? timeOpen(hours, from, until) : 0;
  });
  return sum(lengths) / HOUR_MS;
}

/** The days of a month, in the venue's zone, from the archive's first moment until `now`. */
export function monthlyReport(archive: ArchiveReader, month: string, hours: OpeningHours, now: number): MonthlyReport {
  const zone = hours.time_zone;
  const began = archive.firstScarFrom()?.time ?? now;
  const dates = Array.from({ length: 31 }, (_, i) => addDays(`${month}-01`, i));
  const days = dates
    .filter((date) => date.startsWith(month))
    .map((date) => ({ date, ...parseTimeSpan(date, "month", zone) }));
  // Thinning may have removed the scars at the month's ends, so the ticks are found from those just outside it.
  const after = (archive.lastScarUntil(days[0].start)?.tick ?? 0) - PARTITION_TICKS;
  const until = archive.firstScarFrom(days.at(-1)!.end)?.tick ?? Infinity;
  const visits = [...archive.visits(after, until)];
  const lakes = [...archive.cutoffs(after, until)].filter(({ visitor }) => visitor);
  const { hours: hourly } = summarise(archive);

  const figuresIn = ({ start, end }: TimeSpan): Omit<UseFigures, "hoursOpen"> => {
    const isWithin = ({ time }: { time: number }): boolean => time >= start && time <= end;
    const own = visits.filter(isWithin);
    return {
      visits: own.length,
      medianSeconds: median(own.map(({ seconds }) => seconds)),
      touches: sum(own.map(({ touches }) => touches)),
      lakes: lakes.filter(isWithin).length,
      tools: Object.fromEntries(
        TRAY_ITEMS.map((tool) => [tool, sum(own.map(({ tools }) => tools[tool]))]),
      ) as Visit["tools"],
      languages: Object.fromEntries(
        Array.from(
          Map.groupBy(own, ({ language }) => language),
          ([code, { length }]) => [code, length],
        ),
      ),
      hoursUp: sum(hourly.filter(isWithin).map(({ minutes }) => minutes / 60)),
    };
  };
  const recorded = archive.hoursChanges();
  const changes = recorded.length > 0 ? recorded : [{ time: began, hours }];
  const rows = days
    .filter(({ start, end }) => end >= began && start <= now)
    .map(({ date, start, end }) => ({
      date,
      ...figuresIn({ start, end }),
      hoursOpen: hoursOpenIn({ start: Math.max(start, began), end: Math.min(end, now) }, changes),
    }));
  const total = {
    ...figuresIn({ start: days[0].start, end: days.at(-1)!.end }),
    hoursOpen: sum(rows.map(({ hoursOpen }) => hoursOpen)),
  };
  return { month, total, days: rows };
}
