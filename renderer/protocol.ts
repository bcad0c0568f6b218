/** The one contract between the main process, the simulator and the views. */
import * as z from "zod";
import { between, oneOf, text } from "../config/kinds.ts";
import { type Palette, PRESET_NAMES, type PresetName } from "../config/presets.ts";
import type { Settings } from "../config/settings.ts";
import type { Line } from "../config/story.ts";
import type { Rectangle } from "./river/geometry.ts";
import type { Batch, Resumption } from "./show/batches.ts";
import type { PastState } from "./show/past.ts";
import type { Stratum } from "./show/strata.ts";

/** Positions run from 0 to 1, from the top left of the whole picture. */
const fraction = between(0, 1);
const position = z.object({ x: fraction, y: fraction });
const press = position.extend({ strength: fraction.default(1) });
export type Position = z.output<typeof position>;

const NOTHING: z.ZodType<object> = z.object({});

export const MOST_ROCKS = 32;

/** Everything that can be asked of the show. One with an `address` is open to OSC, with its arguments in this order. */
export const COMMANDS = {
  perturb: { address: "/bend/perturb", does: "A touch.", args: press },
  drag: { does: "A finger that moves on, drawing the river after it.", args: press },
  rocks: { does: "Where all the rocks are now.", args: z.object({ rocks: z.array(position).max(MOST_ROCKS) }) },
  nudge: {
    does: "An idle perturbation. Its amplitude is in hundreds of widths, and its spread in points.",
    args: z.object({ along: fraction, amplitude: between(-1, 1), spread: between(1, 100) }),
  },
  new: {
    address: "/bend/new",
    does: "A new straight river on the same floodplain.",
    args: z.object({ seed: text(200).optional() }),
  },
  flood: { address: "/bend/flood", does: "A flood, unless one is under way.", args: NOTHING },
  replay: {
    address: "/bend/replay",
    does: "Replays the last ten minutes, until a touch.",
    args: NOTHING,
  },
  pause: {
    address: "/bend/pause",
    does: "1 holds the picture still; 0 lets it run.",
    args: z.object({ paused: z.boolean({ error: "0 or 1" }) }),
  },
  preset: { address: "/bend/preset", does: "Changes the look.", args: z.object({ name: oneOf(PRESET_NAMES) }) },
  language: {
    address: "/bend/language",
    does: "Changes the language of the captions.",
    args: z.object({ code: text(20) }),
  },
  set: {
    does: "Changes a live setting.",
    args: z.object({ name: z.string(), value: z.union([z.string(), z.number()], { error: "a number or text" }) }),
  },
} as const;

export type CommandName = keyof typeof COMMANDS;
export type Command = {
  [Name in CommandName]: { type: Name } & z.output<(typeof COMMANDS)[Name]["args"]>;
}[CommandName];

/** What reaches the simulator. By then a change of setting has been checked, and comes as the settings whole. */
export type Order =
  | (Exclude<Command, { type: "set" | "preset" }> & { source: Source })
  | { type: "settings"; settings: Settings };

export const SOURCES = ["touch", "osc", "tuio", "idle"] as const;
export type Source = (typeof SOURCES)[number];

/** A finger on a view, in picture positions. */
export const contactSchema = z.object({
  id: z.number(),
  phase: z.enum(["down", "move", "up"]),
  x: fraction,
  y: fraction,
});
export type Contact = z.output<typeof contactSchema>;

export type ShowEvent =
  | { type: "cutoff"; x: number; y: number; length: number; visitor: boolean }
  | { type: "touch"; x: number; y: number }
  | { type: "caption"; id: string };

/** How the show stands, and what has happened since the last report. */
export interface Report {
  tick: number;
  /** The tick at which this river began. */
  born: number;
  /** Whether this river is still waiting for its first cutoff. */
  opening: boolean;
  paused: boolean;
  replaying: boolean;
  sinuosity: number;
  cutoffs: number;
  events: ShowEvent[];
}

/** The neck in view that is nearest to closing. */
export type Neck = Position & { closeness: number };

/** A line to draw holds this many numbers for each point: x, y, half its width, curvature, glow, mark. */
export const LINE_STRIDE = 6;
/** Sparks and ripples hold this many each: x, y, and how much life is left, from 1 to 0. */
export const DOT_STRIDE = 3;

export interface Look {
  name: PresetName;
  palette: Palette;
  grain: number;
  /** Still grain and slow water. */
  calm: boolean;
  /** How plainly hard ground shows. */
  bedrock: number;
}

export interface Caption {
  name: string;
  place: Line["place"];
  /** One, or two side by side. */
  texts: { language: string; text: string }[];
  opacity: number;
}

/** How words and controls are laid out. */
export interface Telling {
  language: string;
  choices: string[];
  scale: number;
  table: boolean;
  reach: [top: number, bottom: number];
}

/** A view's share of the whole picture. */
export interface Placement {
  /** Of the whole picture, where that is more than this view. */
  aspect?: number;
  part: Rectangle;
  rotate: number;
  /** Whether captions, the legend and controls go here. */
  words: boolean;
}

/** All that the main process tells a view. */
export interface Dressing {
  /** With none, the view is dark. */
  placement?: Placement;
  ground: string;
  /** The fraction of the display's resolution to draw at. */
  scale: number;
  cursor: boolean;
  card?: { number: number; id: number; label: string; at: string };
  target?: Position;
  notice?: string;
}

/** All that a view needs to draw one tick. Lengths are in world units. */
export interface Snapshot {
  tick: number;
  /** The tick that the river and the land are shown at. It is behind `tick` during a replay. */
  moment: number;
  /** The tick at which this river began. */
  born: number;
  world: Rectangle;
  look: Look;
  river: Float32Array;
  /** 0 to 1. */
  flood: number;
  chutes: Float32Array[];
  /** `life` falls from 1 to 0. */
  ghosts: { line: Float32Array; opacity: number; life: number }[];
  sparks: Float32Array;
  ripples: Float32Array;
  rocks: { dots: Float32Array; radius: number };
  caption?: Caption;
  telling: Telling;
}

/** From the simulator to a view: first the whole past, then only what each snapshot adds to it. */
export interface Delivery {
  snapshot: Snapshot;
  past: PastState | Stratum[];
}

/** What the main process can ask of the page that draws exports. */
export interface Press {
  print(
    past: PastState,
    moment: number,
    look: Look,
    language: string,
    width: number,
    height: number,
  ): Promise<Uint8Array>;
  startFilm(look: Look, language: string, width: number, height: number, rate: number): Promise<void>;
  cutTo(past: PastState): void;
  addFrame(strata: Stratum[], moment: number): Promise<void>;
  finishFilm(): Promise<Uint8Array>;
}

/** Takes the name that WebGL gives its renderer. */
export const isSoftware = (renderer: string): boolean => /swiftshader|llvmpipe|software|basic render/i.test(renderer);

/** Messages between the main process and its pages. `port` messages come with a MessagePort. */
export type ToPage =
  | { type: "begin"; settings: Settings; aspect: number; from?: Resumption }
  | { type: "order"; order: Order }
  | { type: "dress"; dressing: Dressing }
  | { type: "call"; call: unknown }
  | { type: "port" };

export type FromPage =
  | { type: "report"; report: Report; neck: Neck }
  | { type: "batch"; batch: Batch }
  | { type: "contact"; contact: Contact }
  | { type: "frames"; fps: number; settled: boolean; renderer: string }
  | { type: "language"; code: string }
  | { type: "call"; call: unknown }
  | { type: "fault"; reason: string };
