import { type Channel, ScratchArray } from "./channel.ts";
import { norm, type Point } from "../geometry/geometry.ts";
import { SpatialHash } from "../geometry/spatial-hash.ts";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import type { Cutoff } from "./cutoffs.ts";

export const GHOST_LIFE = ticks(15);
const START_OPACITY = 0.4;
/** How fast a ghost drifts down the screen, in multiples of the `unit` option per second. */
const SINK_SPEED = 0.0005;
/** The range of a ghost's pull, as a fraction of the `unit` option. */
const PULL_RADIUS = 0.04;
/** Pulling toward every third point looks the same, and costs a third. */
const PULL_STRIDE = 3;

/** The picture of a cut-off loop, which drifts down and fades. */
export interface Ghost {
  /** The loop where it was cut. */
  readonly points: Point[];
  readonly mark: number;
  /** @internal The first release stored none. */
  readonly markColour?: number;
  age: number;
  /** How far down it has drifted since. */
  sunk: number;
  opacity: number;
}

export class Ghosts {
  all: Ghost[] = [];
  readonly #hash = new SpatialHash();
  readonly #places = new ScratchArray();

  add({ points, mark, markColour }: Cutoff): void {
    this.all.push({ points, mark, markColour, age: 0, sunk: 0, opacity: START_OPACITY });
  }

  age(unit: number): void {
    for (const ghost of this.all) {
      ghost.age++;
      ghost.sunk += (SINK_SPEED * unit) / TICKS_PER_SECOND;
      ghost.opacity = START_OPACITY * (1 - ghost.age / GHOST_LIFE);
    }
    while (this.all[0]?.age >= GHOST_LIFE) this.all.shift();
  }

  /** Rivers tend to return to old channels: each point in reach of a ghost gains velocity toward it. */
  pull(channel: Channel, unit: number, strength: number): void {
    if (strength === 0 || this.all.length === 0) return;
    const { x, y, vx, vy, count } = channel;
    channel.restartImpulseDecay();
    const radius = PULL_RADIUS * unit;
    const capacity = this.all.reduce((sum, { points }) => sum + Math.ceil(points.length / PULL_STRIDE), 0);
    const places = this.#places.take(3 * capacity);
    const hash = this.#hash;
    hash.reset(capacity, radius);
    let item = 0;
    for (const { points, sunk, opacity } of this.all) {
      for (let i = 0; i < points.length; i += PULL_STRIDE, item++) {
        places[3 * item] = points[i][0];
        places[3 * item + 1] = points[i][1] + sunk;
        places[3 * item + 2] = opacity / START_OPACITY;
        hash.add(item, places[3 * item], places[3 * item + 1]);
      }
    }
    for (let i = 0; i < count; i++) {
      for (let k = hash.near(x[i], y[i]) - 1; k >= 0; k--) {
        const place = 3 * hash.found[k];
        const towardX = (places[place] - x[i]) / radius;
        const towardY = (places[place + 1] - y[i]) / radius;
        const pull = strength * places[place + 2] * Math.max(0, 1 - norm(towardX, towardY));
        vx[i] += pull * towardX;
        vy[i] += pull * towardY;
      }
    }
  }
}
