// Works out `hours.override`, from staff's choice to close early or stay open today.

import { isDeepStrictEqual } from "node:util";
import type { Settings } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import { describeWhen } from "#core/messages/describe-when.ts";
import { addDays, formatDay, localTime, resolveZone } from "#app/system/time/dates.ts";
import { isOpen, nextChanges, periodsOn } from "./hours.ts";

type Hours = Settings["hours"];

/** An evening can run past midnight, so "today" lasts until this time of the next morning. */
const END_OF_NIGHT = "06:00";

interface TodaysChoice {
  /** A time as "HH:MM", or "now". */
  close: string;
  /** Whether a closed show opens at once, rather than at its usual time. */
  open_now: boolean;
}

/** The first local time after `local` at which the clock reads `time`. */
function nextTimeOfDay(local: string, time: string): string {
  const [date, timeNow] = local.split("T");
  return `${time > timeNow ? date : addDays(date, 1)}T${time}`;
}

/** Throws a UserError if the closing time has passed, or the show would not open before it. */
export function overrideFor(hours: Hours, now: number, choice: TodaysChoice): Hours["override"] {
  const local = localTime(now, hours.time_zone);
  const close = choice.close === "now" ? local : nextTimeOfDay(local, choice.close);
  if (close >= nextTimeOfDay(local, END_OF_NIGHT) && choice.close <= local.split("T")[1])
    throw new UserError(`${choice.close} has passed today. Choose a later time.`);
  const until = nextTimeOfDay(close, END_OF_NIGHT);
  if (choice.open_now || isOpen(hours, now)) return { from: local, close, until };
  const { open } = nextChanges(hours, now);
  const opening = open === undefined ? undefined : localTime(open, hours.time_zone);
  if (opening && opening < close) return { from: opening, close, until };
  if (choice.close === "now") return { from: local, close, until };
  const opens = open
    ? `It next opens ${describeWhen(open, now, resolveZone(hours.time_zone))}`
    : "No opening is planned";
  throw new UserError(`The show will not be open by ${choice.close}, so nothing was changed. ${opens}.`);
}

/** Whether a change of the hours gives today other times. Staff's earlier choice for today then no longer stands. */
export function changesToday(before: Hours, after: Hours, now: number): boolean {
  const today = formatDay(now, after.time_zone);
  return !isDeepStrictEqual(periodsOn(before, today), periodsOn(after, today));
}

export function isOverridden({ override, time_zone }: Hours, now: number): boolean {
  return override !== null && localTime(now, time_zone) < override.until;
}
