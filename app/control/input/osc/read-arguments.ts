import { quoted, UserError } from "../../../../config/user-error.ts";
import type { CommandName } from "../../../../renderer/core/commands/commands.ts";
import { clamp } from "../../../../renderer/core/geometry/geometry.ts";

const MAX_FINGER_ID_LENGTH = 40;

interface ArgumentReader {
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

export function toFingerId(value: unknown): string {
  const number = toNumber(value);
  if (Number.isFinite(number)) return String(number);
  if (typeof value === "string" && value.length <= MAX_FINGER_ID_LENGTH) return value;
  throw new UserError(`a finger's id must be a number or a short name, not ${quoted(value)}`);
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
function toSeed(value: unknown): string | number | undefined {
  if (typeof value === "string") return value;
  const number = toNumber(value);
  return number > 1 && number < Infinity ? number : undefined;
}

const BUTTON = {
  args: "",
  read: ([press]: readonly unknown[]): object | undefined => (isButtonRelease(press) ? undefined : {}),
};

const NAMED_BUTTON = {
  args: "name",
  read: ([name, press]: readonly unknown[]): object | undefined => (isButtonRelease(press) ? undefined : { name }),
};

const SCENE_BUTTON = {
  args: "name",
  read(args: readonly unknown[]): object | undefined {
    refuseSplitText(args);
    return NAMED_BUTTON.read(args);
  },
};

/** Any number but 0 is on, and so is no value. Anything else is left for the command's schema to refuse. */
export function toSwitch(value: unknown = 1): unknown {
  return Number.isNaN(toNumber(value)) ? value : toNumber(value) !== 0;
}

/** For each command that has an OSC address: how to turn a message's arguments into the command's. */
export const ARGUMENT_READERS: Partial<Record<CommandName, ArgumentReader>> = {
  perturb: {
    args: "x y [strength]",
    read: ([x, y, strength = 1]) =>
      toNumber(strength) === 0
        ? undefined
        : { x: toFraction(x, "x"), y: toFraction(y, "y"), strength: toFraction(strength, "strength") },
  },
  new: {
    args: "[seed]",
    read: ([seed]) => (isButtonRelease(seed) ? undefined : { seed: toSeed(seed) }),
  },
  flood: BUTTON,
  replay: BUTTON,
  speakers: BUTTON,
  pause: {
    args: "0|1",
    read: ([paused]) => ({ paused: toSwitch(paused) }),
  },
  language: { args: "code", read: ([code, press]) => (isButtonRelease(press) ? undefined : { code }) },
  preset: NAMED_BUTTON,
  speed: { args: "factor", read: ([factor]) => ({ factor: toNumber(factor) }) },
  pointer: {
    args: "[x y]",
    read: ([x, y]) => (x === undefined ? {} : { x: toFraction(x, "x"), y: toFraction(y, "y") }),
  },
  label: { args: "name 0|1", read: ([name, on]) => ({ name, on: toSwitch(on) }) },
  lock: { args: "minutes", read: ([minutes]) => ({ minutes: toNumber(minutes) }) },
  scrub: { args: "seconds", read: ([seconds]) => ({ seconds: toNumber(seconds) }) },
  scene: SCENE_BUTTON,
  "save-scene": SCENE_BUTTON,
  "delete-scene": SCENE_BUTTON,
  "what-if": { args: "0|1", read: ([on]) => ({ on: toSwitch(on) }) },
  "end-lesson": BUTTON,
};
