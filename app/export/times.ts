import { formatISO } from "date-fns/formatISO";
import { parseISO } from "date-fns/parseISO";
import { Refusal, shown } from "../../config/change.ts";

/** A date stands for its whole day, and a time for its whole minute or second. Both ends are included. */
export interface Span {
  start: number;
  end: number;
}

const SPELLING =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:(?:T|,?\s+)(\d\d?):?(\d\d)(?::?(\d\d(?:[.,]\d+)?))?\s*(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/;

/** An ISO date or date-time, local unless it says otherwise. Slashes, a space and single digits are forgiven. */
export function spanOf(text: string, option: string): Span {
  const tidy = text
    .trim()
    .toUpperCase()
    .replace(/^(\d{4})(\d\d)(\d\d)/, "$1-$2-$3");
  const [, year, month, day, hour, minute, second, zone = ""] = SPELLING.exec(tidy) ?? [];
  const two = (digits: string | undefined): string => (digits ?? "").padStart(2, "0");
  const at = (time: string): number =>
    parseISO(`${year}-${two(month)}-${two(day)}T${time}${zone.replace("UTC", "Z")}`).getTime();
  const start = at(`${two(hour)}:${two(minute)}:${second ?? "00"}`);
  if (year && !Number.isNaN(start))
    return { start, end: hour === undefined ? at("23:59:59.999") : start + (second ? 999 : 59_999) };
  const why = /^\d\d?[-/.]\d\d?[-/.]\d/.test(tidy) ? "could be read day first or month first" : "is not a time";
  throw new Refusal(`${option} ${shown(text)} ${why}. Write it as 2027-03-21, or 2027-03-21T14:30.`);
}

/** In local time, as `spanOf` reads it back. */
export function spelt(time: number): string {
  return formatISO(time);
}
