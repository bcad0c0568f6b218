// One visitor's round: their town, what they have built for it, and the same years without that.
import { z } from "zod";
import { count, listOf, pointSchema } from "../basics/state-schemas.ts";
import { EARTHWORK_KINDS, type EarthworkKind, type EventBody } from "../events/events.ts";
import { distance, type Point } from "../geometry/geometry.ts";
import { lengthOf } from "../geometry/polyline.ts";
import type { Plan } from "../landscape/earthwork-plan.ts";
import type { Landscape } from "../landscape/landscape.ts";
import type { Town } from "../landscape/towns.ts";
import { WhatIf, whatIfSchema } from "../landscape/what-if.ts";
import { judge, type Verdict } from "./verdict.ts";
import { distanceToRiver, nearestOnRiver } from "../models/near-river.ts";
import { Meander } from "../river/meander.ts";

/** Each town is given so many pieces. One is this many widths long, which is enough to ring the town. */
export const ALLOWANCE: Partial<Record<EarthworkKind, number>> = { stone: 2, levee: 2, trees: 3 };
const PIECE_LENGTH = 20;
/** What a levee is led on by, to join another, is free. */
const FREE_SHARE = 0.2;

/** A bend grows toward a town that is founded this many widths from the river. Further back, it has room. */
export const BEND_COMES_WITHIN = 7;
/** In widths: how fast its bank gives way in each tick at the usual pace, and the length of river that moves. */
const BEND_SPEED = 0.005;
const BEND_SPREAD = 3.5;
/** In widths. The bend pushes no further against stone. */
const STOPPED_BY_ROCK_WITHIN = 1.9;
const DANGER_WITHIN = 3.8;

export const roundSchema = z.object({
  /** Of the story's line that offered it. */
  name: z.string(),
  town: z.object({ id: z.number(), name: z.string(), at: pointSchema, side: z.number(), colour: z.number() }),
  hasBend: z.boolean(),
  /** The ticks in which the years have run. */
  prepared: count,
  /** Whether the flood that is under way is the one that ends it, and how deep that has stood in the town. */
  facesFlood: z.boolean().default(false),
  waterMetres: count,
  /** One entry for each piece that has been used. */
  used: listOf(z.enum(EARTHWORK_KINDS)),
  breach: z.enum(["river", "flood"]).optional(),
  whatIf: whatIfSchema.optional(),
});
type SavedRound = z.output<typeof roundSchema>;

function isHeldByRock({ rocks, width }: Meander, water: Point): boolean {
  return rocks.some((rock) => distance(rock.at, water) < STOPPED_BY_ROCK_WITHIN * width);
}

/** Pushes the nearest bank toward a place, as far as its ground lets it go. */
function growBendToward({ river }: Landscape, at: Point, widths: number): void {
  const { channel, width, land } = river;
  const index = channel.closestTo(...at);
  const water = channel.point(index);
  if (isHeldByRock(river, water)) return;
  const [x, y] = [0, 1].map((axis) => (width * (at[axis] - water[axis])) / Math.max(distance(at, water), width));
  const push = widths * land!.erodibilityAt(water[0] + x, water[1] + y);
  const spread = (BEND_SPREAD * width) / channel.spacing;
  river.displace({ index, by: [push * x, push * y], spread, atOnce: 1, mark: 0, tag: 0 });
}

export class Round {
  readonly state: Omit<SavedRound, "whatIf">;
  /** It begins just before the first earthwork. */
  whatIf: WhatIf | undefined;

  constructor(
    private readonly landscape: Landscape,
    { whatIf, ...state }: SavedRound,
  ) {
    this.state = state;
    this.whatIf = whatIf && WhatIf.restore(landscape, whatIf);
  }

  /** Undefined if a new river or a scene has taken it away. */
  get town(): Town | undefined {
    const town = this.landscape.structures.towns.withId(this.state.town.id);
    return town?.isInPlay ? town : undefined;
  }

  /** Whether the river is about to reach its levee's ring, with no stone in the way. */
  get isInDanger(): boolean {
    const { river } = this.landscape;
    const { at } = this.state.town;
    return distanceToRiver(river, at) < DANGER_WITHIN && !isHeldByRock(river, nearestOnRiver(river, at));
  }

  piecesLeft(kind: EarthworkKind): number {
    return (ALLOWANCE[kind] ?? Infinity) - this.state.used.filter((used) => used === kind).length;
  }

  /** In widths. */
  lengthLeft(kind: EarthworkKind): number {
    return PIECE_LENGTH * this.piecesLeft(kind);
  }

  /** Call before the plan is built. */
  spend({ kind, pieces }: Plan): void {
    const { landscape, state } = this;
    this.whatIf ??= WhatIf.start(landscape, state.town.at);
    const length = pieces.reduce((sum, piece) => sum + lengthOf(piece), 0) / landscape.river.width;
    const needed = Math.min(Math.max(1, Math.ceil(length / PIECE_LENGTH - FREE_SHARE)), this.piecesLeft(kind));
    state.used.push(...Array.from({ length: needed }, () => kind));
  }

  onEvent(event: EventBody): void {
    if (event.type !== "levee" || event.state !== "broken") return;
    const levee = this.landscape.structures.earthworks.all.find(({ id }) => id === event.id);
    if (levee?.town === this.state.town.id) this.state.breach ??= event.cause;
  }

  /** `ticks` are at the usual pace. The bend is part of every run, or a "what if" would lack it too. */
  growBend(landscapes: readonly Landscape[], ticks: number): void {
    if (!this.state.hasBend) return;
    for (const landscape of landscapes) growBendToward(landscape, this.state.town.at, BEND_SPEED * ticks);
  }

  noteWater(): void {
    const { landscape, state } = this;
    state.waterMetres = Math.max(state.waterMetres, landscape.scale.height * landscape.depthAt(state.town.at));
  }

  verdict({ id, name, at, state, years }: Town): Verdict {
    const { landscape, whatIf } = this;
    const { used, breach, waterMetres } = this.state;
    const fate = { id, name, at, state, years, waterMetres };
    return judge({ landscape, fate, built: [...new Set(used)], breach, whatIf });
  }

  save(): SavedRound {
    return { ...structuredClone(this.state), whatIf: this.whatIf?.save() };
  }
}
