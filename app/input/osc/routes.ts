import { Refusal, refusalOf, shown } from "../../../config/change.ts";
import { isLive, SETTINGS } from "../../../config/settings.ts";
import { type Command, type CommandName, COMMANDS } from "../../../renderer/protocol.ts";
import { clamp } from "../../../renderer/river/geometry.ts";

/** What a message asks for: a command, or one half of a position. */
export type Request = Command | { type: "axis"; axis: "x" | "y"; value: number };

export interface Route {
  args: string;
  does: string;
  /** Gives nothing for the release of a button. */
  read(args: readonly unknown[]): Request | undefined;
}

/** Any numeric type, or a number sent as text. */
export function numberOf(value: unknown): number {
  const numeric =
    ["number", "bigint", "boolean"].includes(typeof value) || (typeof value === "string" && value.trim() !== "");
  return numeric ? Number(value) : NaN;
}

/** A pad overshoots its edge a little. Anything further is in other units, and is refused. */
function fractionOf(value: unknown, name: string): number {
  const number = numberOf(value);
  if (number >= -0.1 && number <= 1.1) return clamp(number, 0, 1);
  throw new Refusal(`${name} must be a number from 0 to 1, not ${shown(value)}`);
}

export function released(value: unknown): boolean {
  return typeof value !== "string" && numberOf(value) === 0;
}

const BUTTON = {
  args: "",
  read: ([press]: readonly unknown[]): object | undefined => (released(press) ? undefined : {}),
};

/** How a message's arguments become each open command's. */
const READERS: Partial<
  Record<CommandName, Omit<Route, "does" | "read"> & { read(args: readonly unknown[]): object | undefined }>
> = {
  perturb: {
    args: "x y [strength]",
    read: ([x, y, strength = 1]) =>
      released(strength)
        ? undefined
        : { x: fractionOf(x, "x"), y: fractionOf(y, "y"), strength: fractionOf(strength, "strength") },
  },
  new: {
    args: "[seed]",
    // A button's 1 is a press, not a seed, or it would give the same river every time.
    read: ([seed]) =>
      released(seed)
        ? undefined
        : { seed: typeof seed === "string" ? seed : numberOf(seed) > 1 ? numberOf(seed) : undefined },
  },
  flood: BUTTON,
  replay: BUTTON,
  pause: {
    args: "0|1",
    read: ([paused = 1]) => ({ paused: Number.isNaN(numberOf(paused)) ? paused : numberOf(paused) !== 0 }),
  },
  language: { args: "code", read: ([code, press]) => (released(press) ? undefined : { code }) },
  preset: { args: "name", read: ([name, press]) => (released(press) ? undefined : { name }) },
};

function checked(type: CommandName, args: object): Command {
  const result = COMMANDS[type].args.safeParse(args, { reportInput: true });
  if (result.success) return { type, ...result.data } as Command;
  throw refusalOf("", result.error);
}

function* routes(): Generator<[string, Route]> {
  for (const type of Object.keys(COMMANDS) as CommandName[]) {
    const [command, reader] = [COMMANDS[type], READERS[type]];
    if (!("address" in command) || !reader) continue;
    const read = (values: readonly unknown[]): Command | undefined => {
      const args = reader.read(values);
      return args && checked(type, args);
    };
    yield [command.address, { args: reader.args, does: command.does, read }];
  }
  for (const axis of ["x", "y"] as const) {
    const does = `A touch's ${axis}, for senders of one value per message.`;
    yield [
      `/bend/${axis}`,
      { args: "v", does, read: ([value]) => ({ type: "axis", axis, value: fractionOf(value, axis) }) },
    ];
  }
  for (const [name, schema] of SETTINGS) {
    if (!isLive(name)) continue;
    const read = ([value]: readonly unknown[]): Command =>
      checked("set", { name, value: typeof value === "string" ? value : numberOf(value) });
    yield [`/bend/set/${name.replace(".", "/")}`, { args: "v", does: schema.description ?? "", read }];
  }
}

/** Every address that the show answers, from the command table and the live settings. */
export const ROUTES: ReadonlyMap<string, Route> = new Map(routes());
