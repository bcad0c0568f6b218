// Distances are in widths.
import * as z from "zod";
import type { Random } from "../basics/random.ts";
import { pointSchema } from "../basics/state-schemas.ts";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import { TOWN_STATES } from "../events/events.ts";
import { clamp, contains, distance, expand, norm, type Point } from "../geometry/geometry.ts";
import { distanceToLine } from "../geometry/polyline.ts";
import { fractionsOf } from "../geometry/world.ts";
import { distanceToRiver, onLand } from "../models/near-river.ts";
import { hasTools } from "../models/river-constants.ts";
import type { LandscapeContext } from "./context.ts";

const MAX_TOWNS = 8;
/** A town grows from the first to the second while the years run for this long, and so recovers from a flood. */
const FIRST_POPULATION = 100;
export const FULL_POPULATION = 2000;
const GROWS_FOR = ticks(40);
/** The share of its people that leave in each second of a flood, for each metre of water up to the second of these. */
const LEAVING_PER_METRE = 0.045;
const WORST_DEPTH = 2;
/** Towns are founded by themselves, one at a time, until this many stand near the river. */
const MIN_TOWNS_AT_RISK = 3;
const AT_RISK_WITHIN = 9;
const FOUNDING_INTERVAL = ticks(6);
const FOUNDED_FROM_RIVER = 4.5;
/** Such towns keep this far from the picture's edges, where the trays and captions are, and from other towns. */
const FOUNDING_MARGIN = 9;
const MIN_SPACING = 4;
const MIN_FROM_RIVER = 2.5;
/** The river takes a town when its centreline comes this near the middle. */
const LOST_WITHIN = 1.1;
/** A real town that a map puts on the water is moved this far from the centreline. */
const REAL_TOWN_FROM_RIVER = 1.4;
/** A cutoff strands a town that was this near the loop, if the river is now this much further away. */
const RIVERSIDE = 6;
const STRANDED_BY = 3;
const RUINS_LAST = ticks(10);
const STRANDED_TOWN_LASTS = ticks(90);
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
  /** True for one of `river.places`. */
  isReal: z.boolean().optional(),
});
export type Town = z.output<typeof townSchema>;

/** Ticks until a town is removed. */
export function ticksLeft({ state, stateAge, isReal }: Town): number {
  return { standing: Infinity, stranded: isReal ? Infinity : STRANDED_TOWN_LASTS, lost: RUINS_LAST }[state] - stateAge;
}

export class Towns {
  /** Oldest first. */
  all: Town[] = [];

  constructor(
    private readonly landscape: LandscapeContext,
    private readonly random: Random,
    private readonly nextId: () => number,
  ) {}

  /** A visitor's town. If there are too many, it replaces one that matters least. */
  place(wanted: Point, colour: number): void {
    const at = onLand(this.landscape.river, wanted, MIN_FROM_RIVER);
    const isInLake = !this.landscape.isFlooding && this.landscape.depthAt(at) > 0;
    if (isInLake || !this.#hasRoom(at, MIN_SPACING)) return this.landscape.emit({ type: "hint", name: "no-room", at });
    this.#found(at, { colour });
  }

  /** A town that is already full grown. It may stand on the very bank, as a real one does. */
  placeGrown(wanted: Point, details: Partial<Town> = {}): void {
    const at = onLand(this.landscape.river, wanted, REAL_TOWN_FROM_RIVER);
    const fields = Array.from({ length: FIELD_DIRECTIONS }, () => MAX_FIELD_REACH);
    this.#found(at, { fields, people: FULL_POPULATION, ...details });
    this.#growFields(this.all.at(-1)!);
  }

  /** Any beyond the limit are left out. */
  placeReal(places: readonly { name: string; at: Point }[]): void {
    for (const { name, at } of places.slice(0, MAX_TOWNS)) this.placeGrown(at, { name, isReal: true });
  }

  step(): void {
    const { river, yearsInTick, tick, settings, isRealRiver, isFlooding } = this.landscape;
    for (const town of this.all) {
      town.stateAge++;
      if (town.state === "lost") continue;
      town.years += yearsInTick;
      const depth = Math.min(this.landscape.depthAt(town.at), WORST_DEPTH);
      const change =
        depth > 0
          ? (-LEAVING_PER_METRE * depth * town.people) / TICKS_PER_SECOND
          : isFlooding
            ? 0
            : FULL_POPULATION / GROWS_FOR;
      town.people = clamp(town.people + change, FIRST_POPULATION, FULL_POPULATION);
      this.#growFields(town);
      const away = distanceToRiver(river, town.at);
      if (away < LOST_WITHIN) this.#setState(town, "lost");
      else if (town.state === "stranded" && away < STRANDED_BY) this.#setState(town, "standing");
    }
    this.all = this.all.filter((town) => ticksLeft(town) > 0);
    // An invented town would be taken for a real one on a real river.
    if (isRealRiver || isFlooding || !hasTools(settings)) return;
    if (tick % FOUNDING_INTERVAL === 0 && this.atRisk.length < MIN_TOWNS_AT_RISK) this.#foundByItself();
  }

  /** The standing towns near the river. */
  get atRisk(): Town[] {
    return this.all.filter(
      ({ state, at }) => state === "standing" && distanceToRiver(this.landscape.river, at) < AT_RISK_WITHIN,
    );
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
      if (town.state === "standing" && isStranded) this.#setState(town, "stranded");
    }
  }

  #hasRoom(at: Point, spacing: number): boolean {
    return this.all.every(
      (town) => town.state === "lost" || distance(town.at, at) >= spacing * this.landscape.river.width,
    );
  }

  #foundByItself(): void {
    const { river, world, picture } = this.landscape;
    if (this.all.length >= MAX_TOWNS && this.all.every(({ colour }) => colour !== undefined)) return;
    const [first, last] = world.visibleRange(river.channel);
    for (let attempt = 0; attempt < 12; attempt++) {
      const [x, y] = river.channel.point(Math.floor(this.random.between(first, last)));
      const at = onLand(river, [x, y + this.random.between(-0.1, 0.1)], FOUNDED_FROM_RIVER);
      const isClear = distanceToRiver(river, at) > FOUNDED_FROM_RIVER - 0.5 && this.#hasRoom(at, FOUNDING_MARGIN);
      if (isClear && this.landscape.depthAt(at) === 0 && contains(expand(picture, -FOUNDING_MARGIN), ...at))
        return this.#found(at);
    }
  }

  #found(at: Point, details: Partial<Town> = {}): void {
    if (this.all.length >= MAX_TOWNS) {
      const importance = (town: Town): number =>
        town.state === "lost"
          ? 0
          : Number(town.state === "standing") + (town.colour === undefined && !town.isReal ? 1 : 3);
      const [least] = this.all.toSorted((a, b) => importance(a) - importance(b));
      this.all = this.all.filter((town) => town !== least);
    }
    const id = this.nextId();
    const names = this.landscape.settings.story.town_names;
    const unused = names.filter((name) => this.all.every((town) => town.name !== name));
    const choices = unused.length > 0 ? unused : names;
    const name = choices[Math.floor(this.random.between(0, choices.length))] ?? String(id);
    const fields = Array.from({ length: FIELD_DIRECTIONS }, () => 1);
    const town: Town = {
      id,
      name,
      at,
      state: "standing",
      people: FIRST_POPULATION,
      stateAge: 0,
      years: 0,
      fields,
      ...details,
    };
    this.all.push(town);
    this.#setState(town, "standing");
  }

  #setState(town: Town, state: Town["state"]): void {
    Object.assign(town, { state, stateAge: 0 });
    const { id, name, at, years } = town;
    if (state === "lost") town.people = 0;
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
