// What a visitor's tool builds, whose it is, and in which of the landscapes it stands.
import { type Actor, isStaff } from "../events/actor.ts";
import type { Rounds } from "../challenges/rounds.ts";
import type { Round } from "../challenges/round.ts";
import type { EarthworkKind, Tool } from "../events/events.ts";
import { type Plan, planEarthwork } from "../landscape/earthwork-plan.ts";
import type { WhatIf } from "../landscape/what-if.ts";
import type { Point } from "../geometry/geometry.ts";
import type { Side } from "../geometry/sides.ts";
import { colourOfTag } from "../models/marks.ts";
import type { ShowContext } from "./show-context.ts";

export interface BuildingContext extends ShowContext {
  readonly rounds: Rounds;
  readonly lesson:
    | { whatIf: WhatIf | undefined; beforeBuilding(plan: Plan): void; onBuilt(id: number): void }
    | undefined;
}

/** What building needs to know of a finger. */
interface Finger {
  tool: Tool;
  stroke: Point[];
  at: Point;
  side: Side;
  actor: Actor;
  colour: number;
}

function ownerOf({ rounds }: BuildingContext, { stroke, at, side }: Finger): Round | undefined {
  return rounds.ownerOf([...stroke, at], side);
}

/** What a finger would build if it lifted now. Undefined for a tool that builds no earthwork. */
export function planOf(show: BuildingContext, finger: Finger): Plan | undefined {
  const { tool, stroke, at } = finger;
  if (tool === "bend" || tool === "town") return undefined;
  const kind: EarthworkKind = tool === "dig" ? "ditch" : tool;
  return planEarthwork(show.landscape, kind, stroke, at, ownerOf(show, finger)?.lengthLeft(kind));
}

function foundTown(show: BuildingContext, { at, side, actor, colour: tag }: Finger): void {
  const { towns } = show.landscape.structures;
  const site = towns.siteNear(at);
  if (!site) return show.emit({ type: "hint", name: "no-room", at, side });
  const colour = isStaff(actor) ? colourOfTag(tag) : show.rounds.colourFor(side);
  const town = towns.found(site, { colour, side });
  show.lesson?.onBuilt(town.id);
  if (!isStaff(actor)) show.rounds.begin(town, side, colour);
}

/** Builds what a finger has drawn, or dropped where it lifted. */
export function build(show: BuildingContext, finger: Finger): void {
  const plan = planOf(show, finger);
  if (!plan) return foundTown(show, finger);
  const { landscape, lesson } = show;
  const round = ownerOf(show, finger);
  let { hint }: { hint?: Plan["hint"] | "blocked" } = plan;
  if (plan.pieces.length > 0) {
    if (round) show.rounds.spend(round, plan);
    lesson?.beforeBuilding(plan);
    const spared = (round ?? lesson)?.whatIf?.unbuilt;
    const [isOpen] = show.landscapes
      .filter((one) => one !== spared)
      .map(({ structures }) => structures.build(plan, finger.colour, round?.state.town.id));
    lesson?.onBuilt(landscape.structures.earthworks.all.at(-1)!.id);
    if (!isOpen) hint = "blocked";
  }
  if (hint) show.emit({ type: "hint", name: hint, at: plan.excess[0]?.[0] ?? finger.at, side: finger.side });
}
