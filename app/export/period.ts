import { Refusal } from "../../config/change.ts";
import { WINDOW } from "../../renderer/show/past.ts";
import type { Moment, Reader } from "../archive/reader.ts";
import { spanOf, spelt } from "./times.ts";

export interface PeriodOptions {
  at?: string;
  since?: string;
  until?: string;
}

/** Its first and last scars. */
export interface Period {
  first: Moment;
  last: Moment;
}

/** Thinning leaves a run for each day, so a moment asked for is never further than this from one that is kept. */
const NEAREST_KEPT_MS = 24 * 3_600_000;

function nearest(archive: Reader, text: string): Moment | undefined {
  const { start, end } = spanOf(text, "--at");
  const [before, after] = [archive.lastUntil(end), archive.firstFrom(start)];
  if (before && before.time >= start) return before;
  if (!before || !after || end - start > 60_000) return undefined;
  const closer = start - before.time <= after.time - end ? before : after;
  return Math.abs(closer.time - start) <= NEAREST_KEPT_MS ? closer : undefined;
}

/** What the archive holds of the time asked for: one moment, a period, or with no times everything. */
export function periodOf(archive: Reader, { at, since, until }: PeriodOptions): Period {
  const start = since === undefined ? undefined : spanOf(since, "--since").start;
  const end = until === undefined ? undefined : spanOf(until, "--until").end;
  if (start! > end!) throw new Refusal(`--since ${since} is later than --until ${until}.`);
  const last = at === undefined ? archive.lastUntil(end) : nearest(archive, at);
  const first = at === undefined ? archive.firstFrom(start) : last;
  if (first && last && first.tick <= last.tick) return { first, last };

  const [earliest, latest] = [archive.firstFrom(), archive.lastUntil()];
  const holds = earliest && latest ? `It holds ${spelt(earliest.time)} to ${spelt(latest.time)}` : "It is still empty";
  throw new Refusal(`The archive has nothing ${at === undefined ? "in that period" : `at ${at}`}. ${holds}.`);
}

/** The minutes that make the floodplain at a period's end. */
export function lastWindow(archive: Reader, { last }: Period): Period {
  const end = archive.withFloodplain(last);
  const sql = "SELECT tick, time FROM strata WHERE tick > ? AND kind = 'scar' ORDER BY tick LIMIT 1";
  return { first: archive.row<Moment>(sql, end.tick - WINDOW)!, last: end };
}
