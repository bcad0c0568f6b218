import { type Actor, isStaff } from "../events/actor.ts";
import type { SimulatorCommand, Tool } from "../commands/commands.ts";
import { LruMap } from "../basics/lru-map.ts";
import { STUCK_AFTER_MS } from "../input/touch-filter.ts";
import { colourOfMark, staffMark } from "../basics/marks.ts";
import { distance, type Point, pointsToward } from "../geometry/geometry.ts";
import { ticks } from "../basics/ticks.ts";
import type { Structures } from "../landscape/structures.ts";
import {
  attractRiver,
  cutNeckAt,
  type Grip,
  gripNear,
  isNearlyPinched,
  necksAround,
  pullRiver,
  tapRiver,
  type Touch,
} from "./gestures.ts";
import { distanceToRiver } from "../models/near-river.ts";
import type { ShowContext } from "./show-context.ts";
import { buttonAt, innerEdge, mayUseTools, type TrayButton } from "./trays.ts";
import { VisitorColours } from "./visitor-colours.ts";
import { pointAt } from "../geometry/world.ts";

export const RIPPLE_LIFE = ticks(1.2);
/** A tap this many world units from the river also gets a ripple on the river, to show where to look. */
const FAR_TAP_DISTANCE = 12;
/** A finger whose sender reports no lifts is lifted this long after its last command. */
const UNHELD_TIMEOUT = ticks(0.3);
const HELD_TIMEOUT = ticks(STUCK_AFTER_MS / 1000);
/** In widths: the distance between the points of a stroke, and how far a finger must go before it is a drag. */
const STROKE_SPACING = 0.7;
const MAX_STROKE_POINTS = 120;
/** A finger is moving if it has gone that far within the first of these times. After the second it is resting, however much it trembles. */
const MOVING_TIME = ticks(0.15);
const REST_TIME = ticks(0.5);
/** A tool that is carried from a tray starts to draw when it rests within this many widths of the river. */
const DRAWING_REACH = 4;
/** A tool that is tapped, not carried, waits this long for the same pointer's next stroke. */
const TAPPED_TOOL_LIFE = ticks(20);
const MAX_CHOSEN_TOOLS = 256;

export interface Finger extends Touch {
  actor: Actor;
  at: Point;
  tool: Tool;
  /** What it has drawn with a tool. */
  stroke: Point[];
  /** The tray button that it is carrying a tool from, until it starts to draw. */
  button?: TrayButton;
  grip?: Grip;
  /** The narrow necks that were nearby when it landed. */
  necks: Point[];
  /** After it has cut a neck, or pressed the flood button, it leaves the river alone. */
  isFinished: boolean;
  /** The last place that it moved a whole `STROKE_SPACING` to, and when. */
  lastStep: { at: Point; tick: number };
  liftsAt: number;
}

type FingerCommand = Extract<SimulatorCommand, { type: "perturb" | "drag" | "lift" | "tool" }>;

const keyOf = ({ source, id }: Actor): string => `${source} ${id}`;

/** The fingers that are down. Each has its own tool and colour, so one visitor's choice never changes another's. */
export class Fingers {
  ripples: { at: Point; tick: number; colour: number }[] = [];
  lastUsedTick = -Infinity;
  readonly #down = new Map<string, Finger>();
  readonly #chosenTools = new LruMap<string, { tool: Tool; until: number }>(MAX_CHOSEN_TOOLS);
  readonly #colours = new VisitorColours();

  constructor(
    private readonly show: ShowContext,
    private readonly structures: Structures,
    private readonly actions: { recordScar(): void; pressFlood(button: TrayButton): void },
  ) {}

  get down(): Finger[] {
    return [...this.#down.values()];
  }

  apply(command: FingerCommand): void {
    const { show } = this;
    const key = keyOf(command.actor);
    if (command.type === "tool") return this.#chooseTool(key, command.name, Infinity);
    // A tool that was chosen by a command works during a pause, so that a presenter can build at leisure.
    const chosen = this.#chosenTools.get(key);
    if (show.paused && (chosen?.until !== Infinity || chosen.tool === "bend")) {
      if (command.type === "lift") this.#down.delete(key);
      return;
    }
    const at = pointAt(show.world.bounds, command.x, command.y);
    if (command.type === "lift") return this.#lift(key, at);

    if (command.type === "perturb") this.#lift(key);
    const finger = this.#down.get(key) ?? this.#addFinger(command.actor, at);
    finger.strength = command.strength * show.settings.touch.strength;
    finger.liftsAt = show.tick + (command.held ? HELD_TIMEOUT : UNHELD_TIMEOUT);
    this.lastUsedTick = show.tick;
    if (command.type === "drag") return this.#move(finger, at);
    const button = buttonAt(show.trays, at);
    const bends = !button && finger.tool === "bend";
    show.emit({ type: "touch", x: command.x, y: command.y, actor: command.actor, bends });
    if (button) this.#press(finger, button);
    else if (bends) this.#tap(finger);
  }

  step(): void {
    const { tick, river } = this.show;
    while (tick - this.ripples[0]?.tick >= RIPPLE_LIFE) this.ripples.shift();
    for (const [key, finger] of this.#down) {
      this.lastUsedTick = tick;
      if (tick >= finger.liftsAt) this.#lift(key);
      else if (finger.grip) this.#pull(finger, finger.grip);
      else if (this.#isReadyToDraw(finger)) Object.assign(finger, { button: undefined, stroke: [finger.at] });
    }
    river.heldAt = this.down.flatMap(({ grip }) => (grip ? [grip.at] : []));
  }

  /** Call when the river is replaced. */
  clear(): void {
    this.#down.clear();
  }

  #chooseTool(key: string, tool: Tool, until: number): void {
    this.#chosenTools.set(key, { tool, until });
  }

  #addFinger(actor: Actor, at: Point): Finger {
    const key = keyOf(actor);
    const { tick, river, settings } = this.show;
    const chosen = this.#chosenTools.get(key);
    if (chosen?.until !== Infinity) this.#chosenTools.delete(key);
    const colour = this.#colours.choose(river, at, tick);
    const finger: Finger = {
      actor,
      at,
      tool: chosen && tick < chosen.until && mayUseTools(settings, actor) ? chosen.tool : "bend",
      stroke: [at],
      strength: 1,
      colour: isStaff(actor) ? staffMark(colour) : colour,
      necks: necksAround(river, at),
      isFinished: false,
      lastStep: { at, tick },
      liftsAt: tick,
    };
    this.#down.set(key, finger);
    return finger;
  }

  #press(finger: Finger, button: TrayButton): void {
    if (button.item !== "flood") return void Object.assign(finger, { button, tool: button.item, stroke: [] });
    Object.assign(finger, { tool: "bend", isFinished: true });
    this.show.emit({ type: "tool", name: "flood", actor: finger.actor });
    this.actions.pressFlood(button);
  }

  #tap(finger: Finger): void {
    const { tick, river } = this.show;
    const { at } = finger;
    const colour = colourOfMark(finger.colour);
    // A tap moves the river most of a width at once, so its position is recorded first, once in each tick.
    if (this.ripples.at(-1)?.tick !== tick) this.actions.recordScar();
    const pushed = tapRiver(river, at, finger);
    this.ripples.push({ at, tick, colour });
    if (distance(pushed, at) > FAR_TAP_DISTANCE) this.ripples.push({ at: pushed, tick, colour });
  }

  #move(finger: Finger, to: Point): void {
    const { river, tick } = this.show;
    const from = finger.lastStep.at;
    const spacing = STROKE_SPACING * river.width;
    const steps = distance(from, to) < spacing ? [] : pointsToward(from, to, spacing);
    finger.at = to;
    if (steps.length > 0) finger.lastStep = { at: to, tick };
    if (finger.tool !== "bend") {
      if (!finger.button) finger.stroke = [...finger.stroke, ...steps].slice(0, MAX_STROKE_POINTS);
      return;
    }
    if (finger.isFinished) return;
    finger.isFinished = steps.some((step) => cutNeckAt(river, step, finger.necks, finger.colour));
    if (finger.isFinished) return void (finger.grip = undefined);
    if (steps.length > 0) for (const step of [from, ...steps]) finger.grip ??= gripNear(river, step);
    if (!finger.grip && tick - finger.lastStep.tick < REST_TIME) attractRiver(river, to, finger);
  }

  /** A finger that the river cannot reach would otherwise pinch off loop after loop, without moving at all. */
  #pull(finger: Finger, grip: Grip): void {
    const { river, tick } = this.show;
    const isMoving = tick - finger.lastStep.tick < MOVING_TIME;
    const hasArrived = distance(grip.at, finger.at) < STROKE_SPACING * river.width;
    if (isMoving || hasArrived || !isNearlyPinched(river, grip))
      finger.grip = pullRiver(river, grip, finger.at, finger);
  }

  #isReadyToDraw({ button, tool, at, lastStep }: Finger): boolean {
    const { tick, river } = this.show;
    if (!button || tool === "town" || buttonAt([button], at)) return false;
    return tick - lastStep.tick >= REST_TIME && distanceToRiver(river, at) <= DRAWING_REACH;
  }

  #lift(key: string, at?: Point): void {
    const finger = this.#down.get(key);
    if (!finger) return;
    this.#down.delete(key);
    if (at && distance(at, finger.at) > 0) this.#move(finger, at);
    const { tool, button, stroke, colour } = finger;
    const { tick, trays } = this.show;
    if (tool === "bend") return;
    if (!button || !buttonAt(trays, finger.at)) {
      this.show.emit({ type: "tool", name: tool, actor: finger.actor });
      return this.structures.build(tool, stroke, finger.at, colour);
    }
    this.#chooseTool(key, tool, tick + TAPPED_TOOL_LIFE);
    this.show.emit({ type: "hint", name: `${tool}-tool`, at: innerEdge(button) });
  }
}
