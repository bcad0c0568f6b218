import { DEFAULTS, isLive, SETTINGS, settingValue } from "#config/settings.ts";
import { FEATURE_NAMES } from "#config/story.ts";
import { quoted, UserError } from "#config/user-error.ts";
import { type Command, COMMAND_NAMES, type CommandName, COMMANDS, parseCommand } from "./commands.ts";
import {
  isButtonRelease,
  refuseSplitText,
  toColour,
  toFraction,
  toLook,
  toNumber,
  toPosition,
  toSwitch,
} from "./osc-arguments.ts";
import { TOOLS } from "../events/events.ts";
import type { Position } from "../geometry/world.ts";

/** What a message asks for: a command, one axis of a position, or something of a numbered finger. */
export type OscRequest =
  | Command
  | { type: "axis"; axis: "x" | "y"; value: number }
  | { type: "finger"; id: string; position?: Position }
  | { type: "fingerTool"; id: string; command: Command };

export interface OscRoute {
  args: string;
  description: string;
  /** Returns undefined for the release of a button. */
  read(args: readonly unknown[]): OscRequest | undefined;
}

export const settingAddress = (name: string): string => `/bend/set/${name.replace(".", "/")}`;

const MAX_FINGER_ID_LENGTH = 40;

function toFingerId(value: unknown): string {
  const number = toNumber(value);
  if (Number.isFinite(number)) return String(number);
  if (typeof value === "string" && value.length <= MAX_FINGER_ID_LENGTH) return value;
  throw new UserError(`a finger's id must be a number or a short name, not ${quoted(value)}`);
}

const PANEL = "panel";

function commandRoute(type: CommandName): [string, OscRoute][] {
  const { osc, description } = COMMANDS[type];
  const read = (values: readonly unknown[]): Command | undefined => {
    const args = osc?.read(values);
    return args && parseCommand(type, args);
  };
  return osc ? [[`/bend/${type}`, { args: osc.args, description, read }]] : [];
}

const axisRoute = (axis: "x" | "y"): OscRoute => ({
  args: "v",
  description: `A touch's ${axis}, for senders of one value per message.`,
  read: ([value]) => ({ type: "axis", axis, value: toFraction(value, axis) }),
});

const FINGER_ROUTES: Record<string, OscRoute> = {
  "/bend/x": axisRoute("x"),
  "/bend/y": axisRoute("y"),
  "/bend/finger": {
    args: "id [x y]",
    description: "A finger lands or moves. With no position, it lifts.",
    read: ([id, x, y]) => ({ type: "finger", id: toFingerId(id), position: x === undefined ? x : toPosition(x, y) }),
  },
  "/bend/tool": {
    args: "id name",
    description: `The tool that a finger will use: ${TOOLS.join(", ")}.`,
    read: ([id, name]) => ({ type: "fingerTool", id: toFingerId(id), command: parseCommand("tool", { name }) }),
  },
  // Chataigne makes no control for an address whose arguments differ in type. These, and the labels', have one type.
  "/bend/finger/move": {
    args: "x y",
    description: "A panel's one finger lands or moves.",
    read: ([x, y]) => ({ type: "finger", id: PANEL, position: toPosition(x, y) }),
  },
  "/bend/finger/lift": {
    args: "",
    description: "That finger lifts.",
    read: ([press]) => (isButtonRelease(press) ? undefined : { type: "finger", id: PANEL }),
  },
  "/bend/finger/tool": {
    args: "name",
    description: "The tool that it will use.",
    read: ([name]) => ({ type: "fingerTool", id: PANEL, command: parseCommand("tool", { name }) }),
  },
};

function labelRoute(name: string): [string, OscRoute] {
  const read = ([on]: readonly unknown[]): Command => parseCommand("label", { name, on: toSwitch(on) });
  return [`/bend/label/${name}`, { args: "0|1", description: "Switches that label.", read }];
}

function settingRoute(name: string): [string, OscRoute] {
  const isColour = String(settingValue(DEFAULTS, name)).startsWith("#");
  const read = (args: readonly unknown[]): Command => {
    refuseSplitText(args);
    if (isColour && args.length >= 3) return parseCommand("set", { name, value: toColour(args) });
    if (name === "show.preset") return parseCommand("set", { name, value: toLook(args[0]) });
    return parseCommand("set", { name, value: typeof args[0] === "string" ? args[0] : toNumber(args[0]) });
  };
  return [settingAddress(name), { args: "v", description: SETTINGS.get(name)?.description ?? "", read }];
}

/** Every OSC address that the show accepts, built from the command table and the live settings. */
export const OSC_ROUTES: ReadonlyMap<string, OscRoute> = new Map([
  ...COMMAND_NAMES.flatMap(commandRoute),
  ...Object.entries(FINGER_ROUTES),
  ...[...FEATURE_NAMES, "speed", "section"].map(labelRoute),
  ...[...SETTINGS.keys()].filter(isLive).map(settingRoute),
]);
