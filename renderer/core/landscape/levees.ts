// A levee is a row of small, overlapping rocks. Distances are in widths.
import * as z from "zod";
import type { Random } from "../basics/random.ts";
import { pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import { distance, type Point, pointsToward } from "../geometry/geometry.ts";
import { distanceToRiver, nearestOnRiver, onLand } from "../models/near-river.ts";
import type { Meander } from "../river/meander.ts";
import type { Rock } from "../river/rocks.ts";
import type { LandscapeContext } from "./context.ts";

const MAX_LEVEES = 8;
const ROCK_RADIUS = 0.4;
const MAX_ROCKS_PER_LEVEE = 40;
const ROCK_SPACING = 0.7;
/** A levee that is drawn in the water is built on the bank, this far from the centreline. */
const BANK_OFFSET = 1.3;
/** The length of a levee that is dropped, not drawn. */
const DROPPED_LENGTH = 12;
export const LEVEE_LIFE = ticks(180);
/** A levee that has failed holds nothing, and fades for this long. */
export const LEVEE_FADE = ticks(4);
/** A flood tests a levee this near the river. It breaks a new one with this chance, which rises to 1 with age. */
const FLOOD_REACH = 3;
const BREAK_CHANCE_WHEN_NEW = 0.15;

export const leveeSchema = z.object({
  id: z.number(),
  points: z.array(pointSchema),
  /** In ticks. It holds until `LEVEE_LIFE`, which a break skips ahead to. */
  age: z.number(),
  /** The index of the point where a flood broke it. */
  breach: z.number().optional(),
});
export type Levee = z.output<typeof leveeSchema>;

/** A line beside the river that passes through a place, or along the bank if that is in the water. */
export function lineAlongBank(river: Meander, through: Point): Point[] {
  const { width } = river;
  const at = onLand(river, through, BANK_OFFSET);
  const [x, y] = nearestOnRiver(river, at);
  const away = distance(at, [x, y]);
  const [outX, outY] = [(at[0] - x) / away, (at[1] - y) / away];
  // The ends curve away from the river, so that they shelter what lies behind.
  return Array.from({ length: DROPPED_LENGTH + 1 }, (_, i) => {
    const along = (i - DROPPED_LENGTH / 2) * width;
    const back = (along * along) / (DROPPED_LENGTH * width);
    return [at[0] - along * outY + back * outX, at[1] + along * outX + back * outY];
  });
}

export class Levees {
  /** Oldest first. */
  all: Levee[] = [];

  constructor(
    private readonly landscape: LandscapeContext,
    private readonly random: Random,
    private readonly nextId: () => number,
  ) {}

  get rocks(): Rock[] {
    const radius = ROCK_RADIUS * this.landscape.river.width;
    return this.all.flatMap(({ points, age }) => (age < LEVEE_LIFE ? points.map((at) => ({ at, radius })) : []));
  }

  /** A levee cannot dam the river, so a stroke that crosses it is built only on the side where it is longest. */
  build(stroke: readonly Point[]): void {
    const { river } = this.landscape;
    const spacing = ROCK_SPACING * river.width;
    const pieces: Point[][] = [[]];
    for (const drawn of stroke) {
      const point = onLand(river, drawn, BANK_OFFSET);
      const piece = pieces.at(-1)!;
      const last = piece.at(-1);
      if (last && distance(last, point) < 0.6 * spacing) continue;
      const added = last ? pointsToward(last, point, 1.15 * spacing) : [point];
      if (added.every((at) => distanceToRiver(river, at) > 0.75 * BANK_OFFSET)) piece.push(...added);
      else pieces.push([]);
    }
    const points = pieces.toSorted((a, b) => b.length - a.length)[0].slice(0, MAX_ROCKS_PER_LEVEE);
    if (points.length < 2) return this.landscape.emit({ type: "hint", name: "no-room", at: stroke[0] });
    const id = this.nextId();
    this.all = [...this.all, { id, points, age: 0 }].slice(-MAX_LEVEES);
    this.landscape.emit({ type: "levee", id, state: "built", at: points[points.length >> 1] });
  }

  step(): void {
    for (const levee of this.all) levee.age++;
    this.all = this.all.filter(({ age }) => age < LEVEE_LIFE + LEVEE_FADE);
  }

  onFloodCrest(): void {
    for (const levee of this.all.filter(({ age }) => age < LEVEE_LIFE)) {
      const distances = levee.points.map((point) => distanceToRiver(this.landscape.river, point));
      const nearest = Math.min(...distances);
      if (nearest > FLOOD_REACH || !this.random.chance(BREAK_CHANCE_WHEN_NEW + levee.age / LEVEE_LIFE)) continue;
      const breach = distances.indexOf(nearest);
      Object.assign(levee, { age: LEVEE_LIFE, breach });
      this.landscape.emit({ type: "levee", id: levee.id, state: "broken", at: levee.points[breach] });
    }
  }
}
