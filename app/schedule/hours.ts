import { WEEKDAYS } from "../../config/hours-schemas.ts";
import type { Settings } from "../../config/settings.ts";

type Hours = Settings["hours"];
const DAY_MS = 86_400_000;

/** The times that a day opens and closes at. `day` is its midnight, written as if in UTC. */
function spansOn(hours: Hours, day: Date): [from: string, to: string][] {
  const date = day.toISOString().slice(0, 10);
  const setFor = (name: string): string | undefined =>
    hours.special.find((special) => special.date === name)?.open ??
    (hours.closed.includes(name) ? "closed" : undefined);
  const times = setFor(date) ?? setFor(date.slice(5)) ?? (hours[WEEKDAYS[(day.getUTCDay() + 6) % 7]] || hours.daily);
  return times === "closed" ? [] : times.split(", ").map((span) => span.split("-") as [string, string]);
}

const formats = new Map<string, Intl.DateTimeFormat>();

/** Asked again and again instead of setting alarms, so a change of clocks or a boot at noon needs no special case. */
export function isOpen(hours: Hours, now: number): boolean {
  const zone = hours.time_zone;
  // Swedish writes dates as ISO does.
  if (!formats.has(zone))
    formats.set(
      zone,
      new Intl.DateTimeFormat("sv", { timeZone: zone || undefined, dateStyle: "short", timeStyle: "short" }),
    );
  const [date, time] = formats.get(zone)!.format(now).split(" ");
  const today = new Date(date);
  return (
    spansOn(hours, today).some(([from, to]) => time >= from && (time < to || to < from)) ||
    spansOn(hours, new Date(today.getTime() - DAY_MS)).some(([from, to]) => to < from && time < to)
  );
}
