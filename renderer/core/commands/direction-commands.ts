import { between, fraction, oneOf, text } from "#config/schemas.ts";
import { linesCalled, linesToTell } from "#config/story.ts";
import { quoted } from "#config/user-error.ts";
import { isSameName } from "#config/programme.ts";
import { z } from "zod";
import {
  isButtonRelease,
  numberInTime,
  oneSwitch,
  type OscReader,
  refuseSplitText,
  toNumber,
  toPosition,
  wordButton,
} from "./osc-arguments.ts";
import { entry, onOrOff } from "./table-entry.ts";

export const SUBJECTS = ["neck", "bend", "lake", "flood", "town", "along", "valley", "whole", "drift"] as const;
export type Subject = (typeof SUBJECTS)[number];

/** How long something takes to arrive. Left out, it is the cue's `over`, or else at once. */
export const secondsSchema = between(0, 3600).optional();
const name = z.object({ name: text(40) });
const level = z.object({ level: fraction, seconds: secondsSchema });
const switched = z.object({ on: onOrOff });

const NAME_BUTTON: OscReader = {
  args: "name",
  read(args) {
    refuseSplitText(args);
    return wordButton("name").read(args);
  },
};

/** The part of the command table with which a programme or a performer directs the show. */
export const DIRECTION_COMMANDS = {
  cue: entry({
    http: true,
    rate: { perSecond: 10, burst: 20 },
    description: "Runs a cue of the programme.",
    args: name,
    osc: NAME_BUTTON,
    refusal: ({ args, report }) =>
      report &&
      !report.programme.cues.some((cue) => isSameName(cue, args.name)) &&
      `The programme has no cue called ${quoted(args.name)}. It has ${report.programme.cues.join(", ") || "none"}.`,
  }),
  manual: entry({
    http: true,
    description:
      "1 stops all that the show does by itself: its programme, nudges, floods, replays, new rivers and words.",
    args: switched,
    osc: oneSwitch("on"),
  }),
  shot: entry({
    http: true,
    rate: { perSecond: 1, burst: 4 },
    description: `Finds a subject and frames it: ${SUBJECTS.join(", ")}. It takes longer if comfort needs that, and 0 seconds cuts.`,
    args: z.object({ subject: oneOf(SUBJECTS), seconds: secondsSchema }),
    osc: {
      args: "subject [seconds]",
      read: ([subject, seconds]) => ({ subject, seconds: seconds === undefined ? seconds : toNumber(seconds) }),
    },
  }),
  say: entry({
    http: true,
    rate: { perSecond: 1, burst: 4 },
    description: "Shows a line of the story.",
    args: name,
    osc: NAME_BUTTON,
    refusal: ({ args, settings }) =>
      linesCalled(linesToTell(settings.story), args.name).length === 0 &&
      `The story has no line called ${quoted(args.name)}.`,
  }),
  cut: entry({
    http: true,
    rate: { perSecond: 8, burst: 8 },
    description: "Cuts off the loop nearest to a place. With no position, it cuts the ripest in view.",
    args: z.object({ x: fraction.optional(), y: fraction.optional() }),
    osc: {
      args: "[x y]",
      read: ([x, y]) => (y !== undefined ? toPosition(x, y) : isButtonRelease(x) ? undefined : {}),
    },
  }),
  speed: entry({
    presenter: true,
    description: "Multiplies the pace. 0 holds the banks still. A presenter's lasts until the lesson ends.",
    args: z.object({ factor: between(0, 4), seconds: secondsSchema }),
    osc: numberInTime("factor"),
  }),
  brightness: entry({
    http: true,
    description: "Dims the whole picture, from 1 down to black at 0.",
    args: level,
    osc: numberInTime("level"),
  }),
  water: entry({
    description: "Draws the river narrower, from 1 down to nothing at 0.",
    args: level,
    osc: numberInTime("level"),
  }),
  "hold-flood": entry({
    description: "1 holds a flood at its crest, until 0 lets it drain.",
    args: switched,
    osc: oneSwitch("on"),
  }),
  quiet: entry({
    description: "1 keeps back the inviting hand, and every line that is not called for.",
    args: switched,
    osc: oneSwitch("on"),
  }),
};
