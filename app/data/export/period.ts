import { UserError } from "#config/user-error.ts";
import { FLOODPLAIN_MEMORY } from "#core/history/recent-history.ts";
import type { ArchiveReader, ArchiveTime } from "../archive/reader.ts";
import { DAY_MS, MINUTE_MS } from "#app/system/time/clock.ts";
import { formatTime, parseTimeSpan } from "#app/system/time/dates.ts";

interface PeriodOptions {
  at?: string;
  since?: string;
  until?: string;
}

/** A period of the archive, given by its first and last scars. */
export interface Period {
  first: ArchiveTime;
  last: ArchiveTime;
}

/** Thinning keeps a partition from every day, so a kept moment is never further away than this. */
const NEAREST_KEPT_MS = DAY_MS;

function nearest(archive: ArchiveReader, text: string, zone: string): ArchiveTime | undefined {
  const { start, end } = parseTimeSpan(text, "--at", zone);
  const before = archive.lastScarUntil(end);
  const after = archive.firstScarFrom(start);
  if (before && before.time >= start) return before;
  if (!before || !after || end - start > MINUTE_MS) return undefined;
  const closer = start - before.time <= after.time - end ? before : after;
  return Math.abs(closer.time - start) <= NEAREST_KEPT_MS ? closer : undefined;
}

/** Finds what the archive holds of the time asked for: one moment, a period, or everything if no time is given. */
export function findPeriod(archive: ArchiveReader, { at, since, until }: PeriodOptions, zone = ""): Period {
  const start = since === undefined ? undefined : parseTimeSpan(since, "--since", zone).start;
  const end = until === undefined ? undefined : parseTimeSpan(until, "--until", zone).end;
  if (start! > end!) throw new UserError(`--since ${since} is later than --until ${until}.`);
  const last = at === undefined ? archive.lastScarUntil(end) : nearest(archive, at, zone);
  const first = at === undefined ? archive.firstScarFrom(start) : last;
  if (first && last && first.tick <= last.tick) return { first, last };

  const earliest = archive.firstScarFrom();
  const latest = archive.lastScarUntil();
  const holds =
    earliest && latest
      ? `It holds ${formatTime(earliest.time, zone)} to ${formatTime(latest.time, zone)}`
      : "It is still empty";
  throw new UserError(`The archive has nothing ${at === undefined ? "in that period" : `at ${at}`}. ${holds}.`);
}

/** The period whose records make up the floodplain at the end of the given one. */
export function floodplainPeriod(archive: ArchiveReader, { last }: Period): Period {
  const end = archive.nearestWithFloodplain(last);
  return { first: archive.scar("AND tick > ? ORDER BY tick", end.tick - FLOODPLAIN_MEMORY)!, last: end };
}
