import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import { boundsOf, norm, type Point } from "../geometry/geometry.ts";
import { SpatialHash } from "../geometry/spatial-hash.ts";
import { type Channel, ScratchArray } from "./channel.ts";
import type { Tuning } from "./parameters.ts";

/** In steps. For this long a lake pulls on the river, and drifts down. */
export const PULL_LIFE = ticks(15);
const START_STRENGTH = 0.4;
/** In multiples of the `unit` option per second. */
const SINK_SPEED = 0.0005;
/** The range of a lake's pull, as a fraction of the `unit` option. */
const PULL_RADIUS = 0.04;
/** Pulling toward every third point looks the same, and costs a third. */
const PULL_STRIDE = 3;

/** A loop that has been cut off. */
export interface Lake {
  /** As it was cut. */
  points: Point[];
  mark: number;
  tag: number;
  /** In steps. */
  age: number;
  /** How far its pull has drifted down. */
  sunk: number;
  /** The fraction of its size that its outline has left. It is 0 once that is smaller than the channel is wide. */
  scale: number;
  /** The longer side of the box around its points. */
  extent: number;
}

/** A lake's outline, which shrinks toward its centre. */
export interface Oxbow {
  readonly points: Point[];
  /** Steps since the cutoff. */
  readonly age: number;
}

export function newLake({ points, mark, tag }: Pick<Lake, "points" | "mark" | "tag">): Lake {
  const [left, top, right, bottom] = boundsOf(points);
  return { points, mark, tag, age: 0, sunk: 0, scale: 1, extent: Math.max(right - left, bottom - top) };
}

/** Falls from 0.4 to 0 over `PULL_LIFE`. */
export function strengthOf({ age }: Lake): number {
  return START_STRENGTH * (1 - age / PULL_LIFE);
}

export class Lakes {
  /** Oldest first. Each is kept while it has an outline or a pull. */
  all: Lake[] = [];
  readonly #hash = new SpatialHash();
  readonly #places = new ScratchArray();

  constructor(private readonly tuning: Tuning) {}

  get oxbows(): Oxbow[] {
    return this.all
      .filter(({ scale }) => scale > 0)
      .map(({ points, scale, age }) => {
        const [midX, midY] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
        return { points: points.map(([x, y]) => [midX + (x - midX) * scale, midY + (y - midY) * scale]), age };
      });
  }

  age(): void {
    const { unit, oxbowShrink, width } = this.tuning;
    let kept = 0;
    for (const lake of this.all) {
      lake.age++;
      lake.sunk += (SINK_SPEED * unit) / TICKS_PER_SECOND;
      lake.scale *= 1 - oxbowShrink;
      if (lake.extent * lake.scale < width) lake.scale = 0;
      if (lake.scale > 0 || lake.age < PULL_LIFE) this.all[kept++] = lake;
    }
    this.all.length = kept;
  }

  /** Rivers tend to return to old channels: each point in reach of a young lake gains velocity toward it. */
  pull(channel: Channel): void {
    const { unit, ghostPull } = this.tuning;
    if (ghostPull === 0) return;
    const young = this.all.filter(({ age }) => age < PULL_LIFE);
    if (young.length === 0) return;
    const { x, y, vx, vy, count } = channel;
    channel.restartImpulseDecay();
    const radius = PULL_RADIUS * unit;
    const capacity = young.reduce((sum, { points }) => sum + Math.ceil(points.length / PULL_STRIDE), 0);
    const places = this.#places.take(3 * capacity);
    const hash = this.#hash;
    hash.reset(capacity, radius);
    let item = 0;
    for (const lake of young) {
      for (let i = 0; i < lake.points.length; i += PULL_STRIDE, item++) {
        places[3 * item] = lake.points[i][0];
        places[3 * item + 1] = lake.points[i][1] + lake.sunk;
        places[3 * item + 2] = strengthOf(lake) / START_STRENGTH;
        hash.add(item, places[3 * item], places[3 * item + 1]);
      }
    }
    for (let i = 0; i < count; i++) {
      for (let k = hash.near(x[i], y[i]) - 1; k >= 0; k--) {
        const place = 3 * hash.found[k];
        const towardX = (places[place] - x[i]) / radius;
        const towardY = (places[place + 1] - y[i]) / radius;
        const pull = ghostPull * places[place + 2] * Math.max(0, 1 - norm(towardX, towardY));
        vx[i] += pull * towardX;
        vy[i] += pull * towardY;
      }
    }
  }
}
