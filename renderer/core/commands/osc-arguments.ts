import { quoted, UserError } from "#config/user-error.ts";
import { LOOK_NAMES } from "#config/look-colours.ts";
import { interpretationsOf } from "#config/edit-settings.ts";
import { clamp } from "../geometry/geometry.ts";
import type { Position } from "../geometry/world.ts";

/** Turns the arguments of a message to `/bend/NAME` into those of the command NAME. */
export interface OscReader {
  /** As the manual lists them. */
  args: string;
  /** Returns undefined for the release of a button. */
  read(args: readonly unknown[]): object | undefined;
}

/** Any numeric type, or a number sent as text. */
export function toNumber(value: unknown): number {
  const numeric =
    ["number", "bigint", "boolean"].includes(typeof value) || (typeof value === "string" && value.trim() !== "");
  return numeric ? Number(value) : NaN;
}

/** Pads can overshoot their edge a little. A value further out is probably in other units, so it is rejected. */
export function toFraction(value: unknown, name: string): number {
  const number = toNumber(value);
  if (number >= -0.1 && number <= 1.1) return clamp(number, 0, 1);
  throw new UserError(`${name} must be a number from 0 to 1, not ${quoted(value)}`);
}

/** No value and nil are presses, since OSCQuery's buttons send them. Throws for what is neither a press nor a release. */
export function isButtonRelease(value: unknown): boolean {
  if (value === undefined || value === null) return false;
  if (!Number.isNaN(toNumber(value))) return toNumber(value) === 0;
  if (typeof value === "string" && value.trim() !== "") return /^(off|false)$/i.test(value.trim());
  throw new UserError(`a button's value must be a number or a word, not ${quoted(value)}`);
}

/** Some senders split text at its spaces, and its first word alone would name something else. */
export function refuseSplitText([first, second]: readonly unknown[]): void {
  if (typeof first === "string" && typeof second === "string" && Number.isNaN(toNumber(second)))
    throw new UserError("text with spaces must be one argument, so put it in quotes");
}

/** A button sends 1 or an impulse, which is read as Infinity. Used as a seed, that would give the same river every time. */
export function toSeed(value: unknown): string | number | undefined {
  if (typeof value === "string") return value;
  const number = toNumber(value);
  return number > 1 && number < Infinity ? number : undefined;
}

export const BUTTON: OscReader = { args: "", read: ([press]) => (isButtonRelease(press) ? undefined : {}) };

/** A word, which a button may follow with its own value. */
export function wordButton(key: string): OscReader {
  return { args: key, read: ([word, press]) => (isButtonRelease(press) ? undefined : { [key]: word }) };
}

export function oneNumber(key: string): OscReader {
  return { args: key, read: ([value]) => ({ [key]: toNumber(value) }) };
}

export function oneSwitch(key: string): OscReader {
  return { args: "0|1", read: ([value]) => ({ [key]: toSwitch(value) }) };
}

export function toPosition(x: unknown, y: unknown): Position {
  return { x: toFraction(x, "x"), y: toFraction(y, "y") };
}

/** Any number but 0 is on, and so is no value. So are words such as "ON". Anything else is left for the command's schema to refuse. */
export function toSwitch(value: unknown = 1): unknown {
  if (typeof value === "string")
    return interpretationsOf(value).find((one) => typeof one === "boolean") ?? (toNumber(value) ? true : value);
  return Number.isNaN(toNumber(value)) ? value : toNumber(value) !== 0;
}

/** A number, and then the seconds in which it is to arrive. */
export function numberInTime(key: string): OscReader {
  return {
    args: `${key} [seconds]`,
    read: ([value, seconds]) => ({
      [key]: toNumber(value),
      seconds: seconds === undefined ? seconds : toNumber(seconds),
    }),
  };
}

/** A look's name, or its number from 0, as a menu sends it. */
export function toLook(value: unknown): unknown {
  return LOOK_NAMES[toNumber(value)] ?? value;
}

/** Red, green and blue, each from 0 to 1, or to 255 if any is over 1. A fourth number, for opacity, is ignored. */
export function toColour(values: readonly unknown[]): string {
  const channels = values.slice(0, 3).map(toNumber);
  if (!channels.every((channel) => channel >= 0 && channel <= 255))
    throw new UserError("a colour must be text such as #2c4a6e, or three numbers from 0 to 1");
  const scale = channels.some((channel) => channel > 1) ? 1 : 255;
  return `#${channels
    .map((channel) =>
      Math.round(scale * channel)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("")}`;
}
