import * as z from "zod";
import { LOOK_NAMES } from "#config/look-colours.ts";
import { between, fraction, oneOf, text } from "#config/schemas.ts";
import type { Settings } from "#config/settings.ts";
import { poseSchema } from "../geometry/camera.ts";
import { parseInput, UserError } from "#config/user-error.ts";
import { type Actor, PRESENTER_ACTOR } from "../events/actor.ts";
import type { Report } from "../events/report.ts";
import { TOOLS } from "../events/events.ts";
import { MIN_REPLAY_SECONDS } from "../history/replay.ts";
import { MAX_RETURN_YEARS, MIN_RETURN_YEARS } from "../water/hydrograph.ts";
import { LESSON_COMMANDS } from "./lesson-commands.ts";
import {
  BUTTON,
  isButtonRelease,
  oneNumber,
  oneSwitch,
  toFraction,
  toLook,
  toNumber,
  toPosition,
  toSeed,
  wordButton,
} from "./osc-arguments.ts";
import { type CommandEntry, entry, lacksLand, mayUseTools, NO_ARGUMENTS, onOrOff } from "./table-entry.ts";
import { hasLand } from "../models/river-constants.ts";
import { DIRECTION_COMMANDS, secondsSchema } from "./direction-commands.ts";
import { realRiverId } from "../real-river/real-river.ts";

const position = z.object({ x: fraction, y: fraction });
/** `held` says that a `lift` will follow. Without it, the finger is taken to lift a moment after its last command. */
const touch = position.extend({ strength: fraction.default(1), held: z.boolean().optional() });

export const MAX_ROCKS = 32;
export const MAX_GAUGES = 64;
const PAUSED = "The river is paused. Resume it first.";
const LOOKING_BACK = "The wall is showing the past, where nothing can be built. Bring Look back to now first.";
const gaugeError = "a number, or a name of up to 40 characters";
const gaugeId = z.union([z.number(), z.string().min(1, gaugeError).max(40, gaugeError)], { error: gaugeError });

/** A button's one value asks for the whole river. */
function readCamera(args: readonly unknown[]): object | undefined {
  if (args.length <= 1) return isButtonRelease(args[0]) ? undefined : {};
  if (args.length < 5) throw new UserError("it needs x, y, widths, tilt and heading, or no arguments");
  const [widths, tilt, heading, seconds] = args.slice(2).map(toNumber);
  return { pose: { ...toPosition(args[0], args[1]), widths, tilt, heading }, seconds };
}

/** A presenter's flood ends a pause. */
function cannotFlood({
  settings,
  report,
  actor,
}: {
  settings: Settings;
  report: Report;
  actor: Actor;
}): string | false {
  return (
    lacksLand(settings) ||
    (report.paused && actor !== PRESENTER_ACTOR && PAUSED) ||
    (report.flooding && "A flood is already under way.")
  );
}

/**
 * The command table: everything that can be asked of the show. Positions run from 0 to 1, from the top left of the
 * whole picture.
 */
export const COMMANDS = {
  perturb: entry({
    presenter: true,
    http: true,
    rate: { perSecond: 40, burst: 80 },
    description: "A touch.",
    args: touch,
    osc: {
      args: "x y [strength]",
      read: ([x, y, strength = 1]) =>
        toNumber(strength) === 0 ? undefined : { ...toPosition(x, y), strength: toFraction(strength, "strength") },
    },
    // A presenter's tools work during a pause.
    noEffect: ({ report, actor }) =>
      (report.lesson.scrubSeconds > 0 && report.paused && LOOKING_BACK) ||
      (report.paused && !(actor === PRESENTER_ACTOR && report.lesson.hasTool) && PAUSED),
  }),
  drag: entry({
    presenter: true,
    http: true,
    rate: { perSecond: 400, burst: 80 },
    description: "A moving finger. Near the river it takes hold, and from further away it draws the river toward it.",
    args: touch,
  }),
  lift: entry({
    http: true,
    presenter: true,
    description: "A finger leaves the surface.",
    args: position,
  }),
  tool: entry({
    presenter: true,
    description: "Chooses the tool that a finger will use.",
    args: z.object({ name: oneOf(TOOLS) }),
    refusal: ({ args: { name }, settings, actor }) =>
      name !== "bend" &&
      !mayUseTools(settings, actor) &&
      `the ${name} tool needs show.tools = true, and a look other than classic`,
  }),
  rocks: entry({
    description: "Replaces the list of rocks.",
    args: z.object({ rocks: z.array(position).max(MAX_ROCKS) }),
  }),
  nudge: entry({
    description: "A small push while nobody plays. Its amplitude is in hundreds of widths, and its spread in points.",
    args: z.object({ along: fraction, amplitude: between(-1, 1), spread: between(1, 100) }),
  }),
  new: entry({
    http: true,
    rate: { perSecond: 0.5, burst: 2 },
    description: "Starts a new river on the same floodplain.",
    args: z.object({ seed: text(200).optional() }),
    osc: { args: "[seed]", read: ([seed]) => (isButtonRelease(seed) ? undefined : { seed: toSeed(seed) }) },
  }),
  today: entry({
    presenter: true,
    http: true,
    rate: { perSecond: 0.5, burst: 2 },
    description: "Brings a real river back to its last known course.",
    args: NO_ARGUMENTS,
    osc: BUTTON,
    noEffect: ({ settings }) => !realRiverId(settings) && "Only a real river has a today to go back to.",
  }),
  flood: entry({
    presenter: true,
    http: true,
    description: "Starts a flood of the size that comes once in 50 years, unless one is under way.",
    args: NO_ARGUMENTS,
    osc: BUTTON,
    noEffect: cannotFlood,
  }),
  "flood-of": entry({
    presenter: true,
    http: true,
    description: `The same, for the size that comes once in so many years, from ${MIN_RETURN_YEARS} to ${MAX_RETURN_YEARS}.`,
    args: z.object({ years: between(MIN_RETURN_YEARS, MAX_RETURN_YEARS) }),
    osc: oneNumber("years"),
    noEffect: cannotFlood,
  }),
  gauge: entry({
    presenter: true,
    http: true,
    description: "Stands a depth gauge at a place. With no position, it removes that gauge.",
    args: z
      .object({ id: gaugeId, x: fraction.optional(), y: fraction.optional() })
      .refine(({ x, y }) => (x === undefined) === (y === undefined), "both x and y, or neither"),
    osc: { args: "id [x y]", read: ([id, x, y]) => ({ id, ...(x !== undefined && toPosition(x, y)) }) },
    refusal: ({ args: { id, x }, report }) =>
      x !== undefined &&
      report &&
      report.gauges.length >= MAX_GAUGES &&
      !report.gauges.includes(id) &&
      `There are ${MAX_GAUGES} gauges already. Remove one first.`,
  }),
  camera: entry({
    presenter: true,
    http: true,
    rate: { perSecond: 120, burst: 120 },
    description:
      "Looks at a point, in fractions of the whole world, with so many river widths across the picture. With no arguments, the whole river from above.",
    args: z.object({ pose: poseSchema.optional(), seconds: secondsSchema }),
    osc: { args: "[x y widths tilt heading [seconds]]", read: readCamera },
    noEffect: ({ settings }) =>
      !hasLand(settings) && "The classic look is always seen whole. Choose another look first.",
  }),
  replay: entry({
    http: true,
    rate: { perSecond: 0.2, burst: 2 },
    description: "Replays the last ten minutes. A touch ends the replay.",
    args: NO_ARGUMENTS,
    osc: BUTTON,
    noEffect: ({ settings, report }) =>
      lacksLand(settings) ||
      (report.paused && PAUSED) ||
      (settings.show.calm && "There are no replays while the show is set to be calm.") ||
      (report.replaying && "A replay is already running.") ||
      (report.lesson.historySeconds < MIN_REPLAY_SECONDS &&
        `There is too little to replay until this river has run for ${MIN_REPLAY_SECONDS} seconds.`),
  }),
  pause: entry({
    presenter: true,
    http: true,
    description: "1 pauses the river, and 0 resumes it.",
    args: z.object({ paused: onOrOff }),
    osc: oneSwitch("paused"),
  }),
  speakers: entry({
    http: true,
    description: "Tests each speaker in turn, from the left.",
    args: NO_ARGUMENTS,
    osc: BUTTON,
  }),
  preset: entry({
    description: `Changes the look, by its name or its number from 0: ${LOOK_NAMES.join(", ")}.`,
    args: z.object({ name: oneOf(LOOK_NAMES) }),
    osc: { args: "name", read: ([name, press]) => wordButton("name").read([toLook(name), press]) },
  }),
  language: entry({
    description: "Changes the language of the captions.",
    args: z.object({ code: text(20) }),
    osc: wordButton("code"),
  }),
  set: entry({
    description: "Changes a live setting.",
    args: z.object({ name: z.string(), value: z.union([z.string(), z.number()], { error: "a number or text" }) }),
  }),
  ...DIRECTION_COMMANDS,
  ...LESSON_COMMANDS,
};

export type CommandName = keyof typeof COMMANDS;
export const COMMAND_NAMES = Object.keys(COMMANDS) as CommandName[];
export type Command = {
  [Name in CommandName]: { type: Name } & z.output<(typeof COMMANDS)[Name]["args"]>;
}[CommandName];

export type SubmitCommand = (command: Command, actor: Actor) => void;

/** What the idle policy will do in the next second, unless it sends another plan. */
export interface IdlePlan {
  /** It holds only for the river that began then. */
  riverStartTick: number;
  /** One with `afterCutoff` is dropped if there has been a cutoff since that tick. */
  commands: { tick: number; command: Command & { type: "nudge" | "new" | "replay" }; afterCutoff?: number }[];
}

export type ActorCommand = Exclude<Command, { type: "set" | "preset" | "speakers" }> & { actor: Actor };

/** What the router sends to the simulator. `set` and `preset` arrive as a complete new copy of the settings. */
export type SimulatorCommand =
  | ActorCommand
  | { type: "settings"; settings: Settings }
  | { type: "idle-plan"; plan: IdlePlan };

export type LessonCommand = ActorCommand & { type: keyof typeof LESSON_COMMANDS };

export function isLessonCommand(command: ActorCommand): command is LessonCommand {
  return command.type in LESSON_COMMANDS;
}

export function entryOf({ type }: Command): CommandEntry<Command> {
  return COMMANDS[type] as unknown as CommandEntry<Command>;
}

/** Validates a command's arguments, or throws a UserError. */
export function parseCommand(type: CommandName, args: unknown): Command {
  return { type, ...parseInput<object>(COMMANDS[type].args, args) } as Command;
}
