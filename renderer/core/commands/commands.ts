import * as z from "zod";
import { LOOK_NAMES } from "../../../config/looks.ts";
import { between, oneOf, text } from "../../../config/schemas.ts";
import type { Settings } from "../../../config/settings.ts";
import { parseInput } from "../../../config/user-error.ts";
import type { Actor } from "../events/actor.ts";
import { fraction, NO_ARGUMENTS, onOrOff } from "./argument-schemas.ts";
import { LESSON_COMMANDS } from "./lesson-commands.ts";

const position = z.object({ x: fraction, y: fraction });
/** `held` says that a `lift` will follow. Without it, the finger is taken to lift a moment after its last command. */
const touch = position.extend({ strength: fraction.default(1), held: z.boolean().optional() });

export const MAX_ROCKS = 32;
export const TOOLS = ["bend", "levee", "dig", "town"] as const;
export type Tool = (typeof TOOLS)[number];

/**
 * The command table: everything that can be asked of the show. Positions run from 0 to 1, from the top left of the
 * whole picture. A command with an `address` can be sent by OSC, and one with `http` at /api/commands/NAME.
 * One with `presenter` can be sent from the presenter's page. A `rate` limits each source, over all of its actors.
 */
export const COMMANDS = {
  perturb: {
    address: "/bend/perturb",
    presenter: true,
    http: true,
    rate: { perSecond: 40, burst: 80 },
    description: "A touch.",
    args: touch,
  },
  drag: {
    presenter: true,
    http: true,
    rate: { perSecond: 400, burst: 80 },
    description: "A moving finger. Near the river it takes hold, and from further away it draws the river toward it.",
    args: touch,
  },
  lift: { http: true, presenter: true, description: "A finger leaves the surface.", args: position },
  tool: {
    presenter: true,
    description: "Chooses the tool that a finger will use.",
    args: z.object({ name: oneOf(TOOLS) }),
  },
  rocks: {
    description: "Replaces the list of rocks.",
    args: z.object({ rocks: z.array(position).max(MAX_ROCKS) }),
  },
  nudge: {
    description: "A small push while nobody plays. Its amplitude is in hundreds of widths, and its spread in points.",
    args: z.object({ along: fraction, amplitude: between(-1, 1), spread: between(1, 100) }),
  },
  new: {
    address: "/bend/new",
    http: true,
    rate: { perSecond: 0.5, burst: 2 },
    description: "Starts a new river on the same floodplain.",
    args: z.object({ seed: text(200).optional() }),
  },
  flood: {
    address: "/bend/flood",
    presenter: true,
    http: true,
    description: "Starts a flood, unless one is under way.",
    args: NO_ARGUMENTS,
  },
  replay: {
    address: "/bend/replay",
    http: true,
    rate: { perSecond: 0.2, burst: 2 },
    description: "Replays the last ten minutes. A touch ends the replay.",
    args: NO_ARGUMENTS,
  },
  pause: {
    address: "/bend/pause",
    presenter: true,
    http: true,
    description: "1 pauses the river, and 0 resumes it.",
    args: z.object({ paused: onOrOff }),
  },
  speakers: {
    address: "/bend/speakers",
    http: true,
    description: "Tests each speaker in turn, from the left.",
    args: NO_ARGUMENTS,
  },
  preset: { address: "/bend/preset", description: "Changes the look.", args: z.object({ name: oneOf(LOOK_NAMES) }) },
  language: {
    address: "/bend/language",
    description: "Changes the language of the captions.",
    args: z.object({ code: text(20) }),
  },
  set: {
    description: "Changes a live setting.",
    args: z.object({ name: z.string(), value: z.union([z.string(), z.number()], { error: "a number or text" }) }),
  },
  ...LESSON_COMMANDS,
} as const;

export type CommandName = keyof typeof COMMANDS;
export type Command = {
  [Name in CommandName]: { type: Name } & z.output<(typeof COMMANDS)[Name]["args"]>;
}[CommandName];

export type SubmitCommand = (command: Command, actor: Actor) => void;

/** What the router sends to the simulator. `set` and `preset` arrive as a complete new copy of the settings. */
export type SimulatorCommand =
  | (Exclude<Command, { type: "set" | "preset" | "speakers" }> & { actor: Actor })
  | { type: "settings"; settings: Settings };

/** What is left for the show once `Lesson` has taken its own. */
export type ShowCommand = Exclude<SimulatorCommand, { type: keyof typeof LESSON_COMMANDS }>;

/** Validates a command's arguments, or throws a UserError. */
export function parseCommand(type: CommandName, args: unknown): Command {
  return { type, ...parseInput<object>(COMMANDS[type].args, args) } as Command;
}
