import type { LabelName } from "#config/story.ts";
import { z } from "zod";
import { count, lastTick, listOf, pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import type { SimulatorCommand } from "../commands/commands.ts";
import { mayUseTools } from "../commands/table-entry.ts";
import { type Actor, actorSchema, isStaff } from "../events/actor.ts";
import { type Tool, TOOLS } from "../events/events.ts";
import { distance, type Point, pointsToward } from "../geometry/geometry.ts";
import { pointAt } from "../geometry/world.ts";
import { STUCK_AFTER_MS } from "../input/touch-filter.ts";
import { colourOfTag, staffTag } from "../models/marks.ts";
import { distanceToRiver } from "../models/near-river.ts";
import {
  attractRiver,
  cutNeckAt,
  type Grip,
  gripNear,
  isNearlyPinched,
  necksAround,
  pullRiver,
  tapRiver,
} from "./gestures.ts";
import { buttonAt, innerEdge, type TrayButton, trayButtons, trayButtonSchema } from "./trays.ts";
import { chooseColour, colouredTouchSchema } from "./visitor-colours.ts";
import { build, type BuildingContext, planOf } from "./building.ts";
import { takeTappedTool, tappedToolsSchema, tapTool } from "./tapped-tools.ts";
import { Meander } from "../river/meander.ts";
import { nearestSide, sidesInUse } from "../geometry/sides.ts";
import { planSchema } from "../landscape/earthwork-plan.ts";

export const RIPPLE_LIFE = ticks(1.2);
/** A tap this many world units from the river also gets a ripple on the river, to show where to look. */
const FAR_TAP_DISTANCE = 12;
/** A finger whose sender reports no lifts is lifted this long after its last command. */
const UNHELD_TIMEOUT = ticks(0.3);
const HELD_TIMEOUT = ticks(STUCK_AFTER_MS / 1000);
/** In widths: the distance between the points of a stroke, and how far a finger must go before it is a drag. */
const STROKE_SPACING = 0.7;
const MAX_STROKE_POINTS = 180;
const PLAN_INTERVAL = ticks(0.25);
/** A finger is moving if it has gone that far within the first of these times. After the second it is resting, however much it trembles. */
const MOVING_TIME = ticks(0.15);
const REST_TIME = ticks(0.5);
/** A tool that is carried from a tray starts to draw when it rests within this many widths of the river. */
const DRAWING_REACH = 4;
const MAX_CHOSEN_TOOLS = 256;

const fingerSchema = z.object({
  actor: actorSchema,
  at: pointSchema,
  /** Trays belong to the picture, and the sky has no place in the world. */
  inPicture: pointSchema,
  strength: z.number(),
  colour: z.number(),
  /** Where its owner is taken to stand. */
  side: count,
  tool: z.enum(TOOLS),
  /** What it has drawn with a tool, and what that would build. */
  stroke: z.array(pointSchema),
  plan: planSchema.optional(),
  /** The tray button that it is carrying a tool from, until it starts to draw. */
  button: trayButtonSchema.optional(),
  grip: z.object({ at: pointSchema, origin: pointSchema }).optional(),
  /** The narrow necks that were nearby when it landed. */
  necks: z.array(pointSchema),
  /** After it has cut a neck, or pressed the flood button, it leaves the river alone. */
  isFinished: z.boolean(),
  /** The last place that it moved a whole `STROKE_SPACING` to, and when. One step after a rest may be only a tremble. */
  lastStep: z.object({ at: pointSchema, tick: z.number(), followsRest: z.boolean() }),
  liftsAt: z.number(),
});
export type Finger = z.output<typeof fingerSchema>;

export const fingersSchema = z.object({
  down: listOf(fingerSchema),
  /** Those that commands have chosen. */
  chosenTools: listOf(z.object({ actor: actorSchema, tool: z.enum(TOOLS) })),
  tapped: tappedToolsSchema.prefault({}),
  /** Where the latest finger of each colour came from. */
  sidesOfColours: z.record(z.string(), z.number()).default({}),
  ripples: listOf(colouredTouchSchema),
  recentTouches: listOf(colouredTouchSchema),
  /** When a finger last landed, last landed to bend the river, last dragged or dug, and was last down. */
  lastTouch: z.object({ any: lastTick, bend: lastTick, stroke: lastTick, held: count }).prefault({}),
});

type FingerCommand = Extract<SimulatorCommand, { type: "perturb" | "drag" | "lift" | "tool" }>;

const belongsTo =
  ({ source, id }: Actor) =>
  ({ actor }: { actor: Actor }): boolean =>
    actor.id === id && actor.source === source;

function takeFrom<Item extends { actor: Actor }>(list: Item[], actor: Actor): Item | undefined {
  const index = list.findIndex(belongsTo(actor));
  return index < 0 ? undefined : list.splice(index, 1)[0];
}

/** The fingers that are down. Each has its own tool and colour, so one visitor's choice never changes another's. */
export class Fingers {
  state = fingersSchema.parse({});

  constructor(
    private readonly show: BuildingContext,
    private readonly recordScar: () => void,
  ) {}

  apply(command: FingerCommand): void {
    const { show, state } = this;
    const { actor } = command;
    if (command.type === "tool") return this.#chooseTool(actor, command.name);
    // A tool that was chosen by a command works during a pause, so that a presenter can build at leisure.
    const chosen = state.chosenTools.find(belongsTo(actor));
    if (show.paused && (!chosen || chosen.tool === "bend")) {
      if (command.type === "lift") takeFrom(state.down, actor);
      return;
    }
    const at = show.camera.placeAt(command);
    const inPicture = pointAt(show.camera.frame, command.x, command.y);
    const held = state.down.find(belongsTo(actor));
    if (held && command.type !== "perturb") held.inPicture = inPicture;
    if (command.type === "lift") return this.#lift(actor, at);
    if (command.type === "perturb") this.#lift(actor);
    const finger = state.down.find(belongsTo(actor)) ?? this.#addFinger(actor, at, inPicture);
    finger.strength = command.strength * show.settings.touch.strength;
    finger.liftsAt = show.tick + (command.held ? HELD_TIMEOUT : UNHELD_TIMEOUT);
    state.lastTouch.held = show.tick;
    if (command.type === "drag") return this.#move(finger, at);
    const button = buttonAt(trayButtons(show.landscape), inPicture);
    const tapped = button || chosen ? undefined : takeTappedTool(state.tapped, actor, finger.side, show.tick);
    Object.assign(finger, tapped, button && { side: button.side });
    state.tapped.lastTouches[finger.side] = show.tick;
    state.sidesOfColours[colourOfTag(finger.colour)] = finger.side;
    const bends = !button && finger.tool === "bend";
    show.emit({ type: "touch", x: command.x, y: command.y, at, side: finger.side, actor, bends });
    state.lastTouch.any = show.tick;
    if (button) this.#press(finger, button);
    else if (bends) this.#tap(finger);
    else this.#plan(finger);
  }

  step(): void {
    const { tick } = this.show;
    const { ripples, down, lastTouch } = this.state;
    while (tick - ripples[0]?.tick >= RIPPLE_LIFE) ripples.shift();
    for (const finger of down.slice()) {
      lastTouch.held = tick;
      if (tick >= finger.liftsAt) this.#lift(finger.actor);
      else if (finger.grip) this.#pull(finger, finger.grip);
      else if (this.#isReadyToDraw(finger)) Object.assign(finger, { button: undefined, stroke: [finger.at] });
      if (tick % PLAN_INTERVAL === 0) this.#plan(finger);
    }
    const heldAt = [...down.flatMap(({ grip }) => (grip ? [grip.at] : [])), ...this.show.rounds.sheltered];
    for (const { river } of this.show.landscapes) river.heldAt = heldAt;
  }

  /** Forgets the fingers that are down, and builds nothing that they were drawing. */
  clear(): void {
    this.state.down = [];
    for (const { river } of this.show.landscapes) river.heldAt = [];
  }

  #chooseTool(actor: Actor, tool: Tool): void {
    const { chosenTools } = this.state;
    takeFrom(chosenTools, actor);
    if (chosenTools.push({ actor, tool }) > MAX_CHOSEN_TOOLS) chosenTools.shift();
  }

  #addFinger(actor: Actor, at: Point, inPicture: Point): Finger {
    const { tick, river, settings } = this.show;
    const { chosenTools, recentTouches, down } = this.state;
    const { tool = "bend" } = chosenTools.find(belongsTo(actor)) ?? {};
    const colour = chooseColour(recentTouches, river, at, tick);
    const finger: Finger = {
      actor,
      at,
      inPicture,
      side: nearestSide(sidesInUse(settings.story), this.show.landscape.picture, inPicture),
      tool: mayUseTools(settings, actor) ? tool : "bend",
      stroke: [at],
      strength: 1,
      colour: isStaff(actor) ? staffTag(colour) : colour,
      necks: necksAround(river, at),
      isFinished: false,
      lastStep: { at, tick, followsRest: false },
      liftsAt: tick,
    };
    down.push(finger);
    return finger;
  }

  #press(finger: Finger, button: TrayButton): void {
    const { tapped } = this.state;
    tapped.all = tapped.all.filter(({ side }) => side !== button.side);
    if (button.item === "today") {
      finger.isFinished = true;
      return this.show.returnToToday();
    }
    if (button.item !== "flood") {
      Object.assign(finger, { button, tool: button.item, stroke: [] });
      return this.#hint(`${button.item}-tool`, button);
    }
    Object.assign(finger, { tool: "bend", isFinished: true });
    this.show.emit({ type: "tool", name: "flood", actor: finger.actor });
    this.#hint(this.show.landscape.isFlooding ? "flood-wait" : "flood-tool", button);
    this.show.requestFlood();
  }

  #hint(name: LabelName, button: TrayButton): void {
    this.show.emit({ type: "hint", name, at: this.show.camera.unproject(innerEdge(button)), side: button.side });
  }

  #tap(finger: Finger): void {
    const { tick } = this.show;
    const { at } = finger;
    const { ripples, lastTouch } = this.state;
    const colour = colourOfTag(finger.colour);
    lastTouch.bend = tick;
    // A tap moves the river most of a width at once, so its position is recorded first, once in each tick.
    if (ripples.at(-1)?.tick !== tick) this.recordScar();
    const pushed = this.#onRivers((river) => tapRiver(river, at, finger));
    ripples.push({ at, tick, colour });
    if (distance(pushed, at) > FAR_TAP_DISTANCE) ripples.push({ at: pushed, tick, colour });
  }

  #move(finger: Finger, to: Point): void {
    const { river, tick } = this.show;
    const from = finger.lastStep.at;
    const spacing = STROKE_SPACING * river.width;
    const steps = distance(from, to) < spacing ? [] : pointsToward(from, to, spacing);
    finger.at = to;
    if (steps.length > 0) finger.lastStep = { at: to, tick, followsRest: tick - finger.lastStep.tick >= REST_TIME };
    if (finger.tool !== "bend") {
      if (!finger.button) finger.stroke = [...finger.stroke, ...steps].slice(0, MAX_STROKE_POINTS);
      return this.#plan(finger);
    }
    if (finger.isFinished) return;
    if (steps.length > 0) this.state.lastTouch.stroke = tick;
    finger.isFinished = steps.some((step) =>
      this.#onRivers((one) => cutNeckAt(one, step, finger.necks, finger.colour)),
    );
    if (finger.isFinished) return void (finger.grip = undefined);
    if (steps.length > 0) for (const step of [from, ...steps]) finger.grip ??= gripNear(river, step);
    if (!finger.grip && tick - finger.lastStep.tick < REST_TIME) this.#onRivers((one) => attractRiver(one, to, finger));
  }

  /** A finger that the river cannot reach would otherwise pinch off loop after loop, without moving at all. */
  #pull(finger: Finger, grip: Grip): void {
    const { river, tick } = this.show;
    const isMoving = !finger.lastStep.followsRest && tick - finger.lastStep.tick < MOVING_TIME;
    const hasArrived = distance(grip.at, finger.at) < STROKE_SPACING * river.width;
    if (isMoving || hasArrived || !isNearlyPinched(river, grip))
      finger.grip = this.#onRivers((one) => pullRiver(one, grip, finger.at, finger));
  }

  /** Does the same to the river of each "what if". Returns the result on the show's own. */
  #onRivers<Result>(act: (river: Meander) => Result): Result {
    return this.show.landscapes.map(({ river }) => act(river))[0];
  }

  #plan(finger: Finger): void {
    finger.plan = finger.button && buttonAt([finger.button], finger.inPicture) ? undefined : planOf(this.show, finger);
  }

  #isReadyToDraw({ button, tool, at, inPicture, lastStep }: Finger): boolean {
    const { tick, river } = this.show;
    if (!button || tool === "town" || buttonAt([button], inPicture)) return false;
    return tick - lastStep.tick >= REST_TIME && distanceToRiver(river, at) <= DRAWING_REACH;
  }

  #lift(actor: Actor, at?: Point): void {
    const finger = takeFrom(this.state.down, actor);
    if (!finger) return;
    if (at && distance(at, finger.at) > 0) this.#move(finger, at);
    const { tool, button } = finger;
    const { show, state } = this;
    if (tool === "bend") return;
    if (button && buttonAt(trayButtons(show.landscape), finger.inPicture))
      return tapTool(state.tapped, { actor, tool, side: button.side }, show.tick);
    if (tool === "dig") state.lastTouch.stroke = show.tick;
    show.emit({ type: "tool", name: tool, actor });
    build(show, finger);
  }
}
