// Distances are in widths.
import * as z from "zod";
import type { Random } from "../basics/random.ts";
import { count, listOf, pointSchema } from "../basics/state-schemas.ts";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import { TOWN_STATES } from "../events/events.ts";
import { clamp, distance, expand, norm, type Point } from "../geometry/geometry.ts";
import { distanceToLine } from "../geometry/polyline.ts";
import { fractionsOf } from "../geometry/world.ts";
import { distanceToRiver, onLand } from "../models/near-river.ts";
import { hasTools } from "../models/river-constants.ts";
import type { LandscapeContext } from "./context.ts";
import { YOUTH_STEPS } from "../ground/ground.ts";
import type { Rock } from "../river/rocks.ts";

export const MAX_TOWNS = 8;
/** Beside the river, a town grows from the first to the second while the years run for this long, and so recovers from a flood. */
const FIRST_POPULATION = 100;
export const FULL_POPULATION = 2000;
const GROWS_FOR = ticks(75);
/** Its growth slows between these distances from the river, to this share. */
const [FAST_GROWTH_WITHIN, SLOW_GROWTH_BEYOND] = [3, 12];
const SLOWEST_GROWTH = 0.15;
/** The share of its people that leave in each second of a flood, for each metre of water up to the second of these. */
const LEAVING_PER_METRE = 0.045;
const WORST_DEPTH = 2;
/** Towns are founded by themselves, one at a time, until there are this many. The loss of one is followed by a long wait. */
const MIN_TOWNS = 3;
const FOUNDING_INTERVAL = ticks(4);
const WAIT_AFTER_LOSS = ticks(150);
const FOUNDING_ATTEMPTS = 20;
const FOUNDED_FROM_RIVER = 9;
/** Such towns keep this far from the picture's edges, where the trays and captions are, and from other towns. */
const FOUNDING_MARGIN = 9;
const MIN_SPACING = 4;
const MIN_FROM_RIVER = 3.2;
/** The river takes a town when its centreline comes this near the middle. */
const LOST_WITHIN = 1.1;
/** A real town that a map puts on the water is moved this far from the centreline. */
const REAL_TOWN_FROM_RIVER = 1.4;
const SPARED_RADIUS = 0.4;
/** A cutoff strands a town that was this near the loop, if the river is now this much further away. */
const RIVERSIDE = 6;
const STRANDED_BY = 3;
/** A visitor's stay for as long as their verdict does. */
const RUINS_LAST = ticks(10);
const VISITORS_RUINS_LAST = ticks(25);
/** Fields spread in this many directions. The river eats them, and they grow back. */
const FIELD_DIRECTIONS = 12;
export const MAX_FIELD_REACH = 4.4;
const FIELD_GROWTH_PER_TICK = 0.003;

export const townSchema = z.object({
  id: z.number(),
  name: z.string(),
  at: pointSchema,
  state: z.enum(TOWN_STATES),
  people: z.number(),
  /** In ticks, since its state last changed. */
  stateAge: z.number(),
  /** The river years that it has stood. */
  years: z.number(),
  fields: z.array(z.number()).length(FIELD_DIRECTIONS),
  /** The index of the colour of the visitor who placed it, if one did. */
  colour: z.number().optional(),
  /** The side of the picture that this visitor stood at. */
  side: z.number().optional(),
  /** True while its visitor plays a round. No new town replaces it then. */
  isInPlay: z.boolean().optional(),
  /** True for one of `river.places`. */
  isReal: z.boolean().optional(),
});
export type Town = z.output<typeof townSchema>;

export const foundingSchema = z.object({
  /** In ticks. */
  wait: count,
  /** Oldest first. None comes again until the others have all been used. */
  usedNames: listOf(z.string()),
});

/** Ticks until a town is removed. */
export function ticksLeft({ state, stateAge, colour }: Town): number {
  return state === "lost" ? (colour === undefined ? RUINS_LAST : VISITORS_RUINS_LAST) - stateAge : Infinity;
}

/** From 0 to 1, for a town so far from the river. */
export function growthRate(away: number): number {
  return (
    1 - (1 - SLOWEST_GROWTH) * clamp((away - FAST_GROWTH_WITHIN) / (SLOW_GROWTH_BEYOND - FAST_GROWTH_WITHIN), 0, 1)
  );
}

/** Visitors' towns and real ones outlast those that came by themselves. */
function importanceOf({ state, colour, isReal, isInPlay }: Town): number {
  return isInPlay ? 3 : state === "lost" ? 0 : colour === undefined && !isReal ? 1 : 2;
}

export class Towns {
  /** Oldest first. */
  all: Town[] = [];
  founding = foundingSchema.parse({});

  constructor(
    private readonly landscape: LandscapeContext,
    private readonly random: Random,
    private readonly nextId: () => number,
  ) {}

  /** Where a visitor's town would stand, if there is room for it. */
  siteNear(wanted: Point): Point | undefined {
    const at = onLand(this.landscape.river, wanted, MIN_FROM_RIVER);
    const isInLake = !this.landscape.isFlooding && this.landscape.depthAt(at) > 0;
    const isFull = this.all.filter(({ isInPlay }) => isInPlay).length >= MAX_TOWNS;
    return isInLake || isFull || !this.#hasRoom(at, MIN_SPACING) ? undefined : at;
  }

  /** If there are too many towns, it replaces one that matters least. */
  found(at: Point, details: Partial<Town> = {}): Town {
    if (this.all.length >= MAX_TOWNS) {
      const [least] = this.all.toSorted((a, b) => importanceOf(a) - importanceOf(b));
      this.all = this.all.filter((town) => town !== least);
    }
    const id = this.nextId();
    const town: Town = {
      id,
      name: details.name ?? this.#nextName() ?? String(id),
      at,
      state: "standing",
      people: FIRST_POPULATION,
      stateAge: 0,
      years: 0,
      fields: Array.from({ length: FIELD_DIRECTIONS }, () => 1),
      ...details,
    };
    this.all.push(town);
    this.#setState(town, "standing");
    return town;
  }

  withId(wanted: number | undefined): Town | undefined {
    return this.all.find(({ id }) => id === wanted);
  }

  /** A town that is already full grown. It may stand on the very bank, as a real one does. */
  placeGrown(wanted: Point, details: Partial<Town> = {}): void {
    const at = onLand(this.landscape.river, wanted, REAL_TOWN_FROM_RIVER);
    const fields = Array.from({ length: FIELD_DIRECTIONS }, () => MAX_FIELD_REACH);
    this.#growFields(this.found(at, { fields, people: FULL_POPULATION, ...details }));
  }

  /** Any beyond the limit are left out. */
  placeReal(places: readonly { name: string; at: Point }[]): void {
    for (const { name, at } of places.slice(0, MAX_TOWNS)) this.placeGrown(at, { name, isReal: true });
  }

  step(): void {
    const { river, yearsInTick, tick, settings, isRealRiver, isFlooding, foundsTowns } = this.landscape;
    for (const town of this.all) {
      town.stateAge++;
      if (town.state === "lost") continue;
      town.years += yearsInTick;
      const depth = Math.min(this.landscape.depthAt(town.at), WORST_DEPTH);
      const away = distanceToRiver(river, town.at);
      const change =
        depth > 0
          ? (-LEAVING_PER_METRE * depth * town.people) / TICKS_PER_SECOND
          : isFlooding
            ? 0
            : (growthRate(away) * FULL_POPULATION) / GROWS_FOR;
      town.people = clamp(town.people + change, FIRST_POPULATION, FULL_POPULATION);
      this.#growFields(town);
      if (this.#isSpared(town)) continue;
      if (away < LOST_WITHIN) this.#setState(town, "lost");
      else if (town.state === "stranded" && away < STRANDED_BY) this.#setState(town, "standing");
    }
    this.all = this.all.filter((town) => ticksLeft(town) > 0);
    this.founding.wait = Math.max(0, this.founding.wait - 1);
    // An invented town would be taken for a real one on a real river.
    if (isRealRiver || isFlooding || !foundsTowns || !hasTools(settings) || this.founding.wait > 0) return;
    if (tick % FOUNDING_INTERVAL === 0) this.#foundByItself();
  }

  /** Of those that have not been lost. `within` is in world units. */
  nearest(place: Point, within: number): Town | undefined {
    const away = ({ at }: Town): number => distance(at, place);
    return this.all
      .filter((town) => town.state !== "lost" && away(town) < within)
      .toSorted((a, b) => away(a) - away(b))[0];
  }

  /** Call when the river has left this loop. */
  onCutoff(loop: readonly Point[]): void {
    const { river } = this.landscape;
    for (const town of this.all) {
      const before = distanceToLine(town.at, loop) / river.width;
      const isStranded = before < RIVERSIDE && distanceToRiver(river, town.at) > before + STRANDED_BY;
      if (town.state === "standing" && isStranded && !this.#isSpared(town)) this.#setState(town, "stranded");
    }
  }

  /** The river is kept from real towns, as their own defences would keep it. */
  get rocks(): Rock[] {
    const radius = SPARED_RADIUS * this.landscape.river.width;
    return this.all.filter((town) => this.#isSpared(town)).map(({ at }) => ({ at, radius }));
  }

  #isSpared({ isReal = false, state }: Town): boolean {
    return isReal && state !== "lost" && !this.landscape.settings.river.takes_places;
  }

  #hasRoom(at: Point, spacing: number): boolean {
    return this.all.every(
      (town) => town.state === "lost" || distance(town.at, at) >= spacing * this.landscape.river.width,
    );
  }

  /** It takes old, hard land toward the valley's side, where the river comes least. */
  #foundByItself(): void {
    const { river, picture, ground } = this.landscape;
    const own = this.all.filter(({ colour }) => colour === undefined);
    if (this.all.length >= MAX_TOWNS || own.length >= MIN_TOWNS) return;
    const [left, top, right, bottom] = expand(picture, -FOUNDING_MARGIN);
    const places = Array.from({ length: FOUNDING_ATTEMPTS }, (): Point => [
      this.random.between(left, right),
      this.random.between(top, bottom),
    ]);
    const { grid, state, valley } = ground!;
    const outward = (at: Point): number => Math.abs(at[Number(!grid.world.portrait)]) / grid.world.breadth;
    const risk = (at: Point): number =>
      state.youth[grid.cellAt(...at)] / YOUTH_STEPS - valley.hardness[grid.cellAt(...at)] / 8 - outward(at);
    const [site] = places
      .filter((at) => distanceToRiver(river, at) > FOUNDED_FROM_RIVER && this.#hasRoom(at, 2 * FOUNDING_MARGIN))
      .filter((at) => this.landscape.depthAt(at) === 0)
      .toSorted((a, b) => risk(a) - risk(b));
    if (site) this.found(site);
  }

  #nextName(): string | undefined {
    const { founding, landscape } = this;
    const names = landscape.settings.story.town_names;
    const free = names.filter((name) => this.all.every((town) => town.name !== name));
    const fresh = free.filter((name) => !founding.usedNames.includes(name));
    const pick = (choices: string[]): string | undefined => choices[Math.floor(this.random.between(0, choices.length))];
    const name = pick(fresh) ?? founding.usedNames.find((used) => free.includes(used)) ?? pick(names);
    founding.usedNames = [...founding.usedNames.filter((used) => used !== name && names.includes(used)), name ?? ""];
    return name;
  }

  #setState(town: Town, state: Town["state"]): void {
    Object.assign(town, { state, stateAge: 0 });
    const { id, name, at, years } = town;
    if (state === "lost") town.people = 0;
    if (state === "lost" && town.colour === undefined) this.founding.wait = WAIT_AFTER_LOSS;
    this.landscape.emit({ type: "town", id, name, state, years, at, ...fractionsOf(this.landscape.world.bounds, at) });
  }

  #growFields({ at, fields, state }: Town): void {
    const { channel, width } = this.landscape.river;
    if (state === "standing" && !this.landscape.isFlooding)
      for (let k = 0; k < FIELD_DIRECTIONS; k++)
        fields[k] = Math.min(fields[k] + FIELD_GROWTH_PER_TICK, MAX_FIELD_REACH);
    for (let i = 0; i < channel.count; i++) {
      const x = channel.x[i] - at[0];
      const y = channel.y[i] - at[1];
      const away = norm(x, y) / width;
      if (away > MAX_FIELD_REACH) continue;
      const k = Math.round((Math.atan2(y, x) / (2 * Math.PI) + 1) * FIELD_DIRECTIONS) % FIELD_DIRECTIONS;
      fields[k] = Math.min(fields[k], away);
    }
  }
}
