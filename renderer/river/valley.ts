import type { Channel } from "./channel.ts";
import { norm, type Point, smoothstep } from "./geometry.ts";

/** Banks begin to harden this far toward the valley's edge. Nearer 1, bends flatten against it. */
const HARDENING_FROM = 0.4;
/** The mobility left at the edge. With none, the river would stay there for good. */
const HARDEST = 0.12;
/** From here out, even impulses are resisted. */
const WALL_FROM = 0.8;
/** Drift toward the axis at the valley's edge, as a fraction of the migration rate. */
const AXIS_PULL = 0.05;

/** The strip of land along the line between a river's first ends. */
export class Valley {
  readonly origin: Point;
  readonly length: number;
  /** The unit vector down the valley. */
  readonly dx: number;
  readonly dy: number;
  readonly halfWidth: number;

  constructor(from: Point, to: Point, width = Infinity) {
    this.origin = from;
    this.length = norm(to[0] - from[0], to[1] - from[1]);
    this.dx = (to[0] - from[0]) / this.length;
    this.dy = (to[1] - from[1]) / this.length;
    this.halfWidth = width / 2;
  }

  along(x: number, y: number): number {
    return (x - this.origin[0]) * this.dx + (y - this.origin[1]) * this.dy;
  }

  across(x: number, y: number): number {
    return (x - this.origin[0]) * this.dy - (y - this.origin[1]) * this.dx;
  }

  /** Lowers each point's mobility by how near it is to the edge. */
  harden({ x, y, count }: Channel, mobility: Float64Array): void {
    for (let i = 0; i < count; i++) {
      mobility[i] *=
        1 - (1 - HARDEST) * smoothstep(HARDENING_FROM, 1, Math.abs(this.across(x[i], y[i])) / this.halfWidth);
    }
  }

  /**
   * Moves a point as far as the valley allows, plus a faint pull to the axis. Only the outward part of a
   * move is resisted, so a bend slides along the edge and leaves it freely.
   */
  move({ x, y }: Channel, i: number, moveX: number, moveY: number, rate: number): void {
    const side = this.across(x[i], y[i]) / this.halfWidth;
    const sideways = moveX * this.dy - moveY * this.dx;
    let held = AXIS_PULL * rate * side;
    if (sideways * side > 0) held += sideways * smoothstep(WALL_FROM, 1, Math.abs(side));
    x[i] += moveX - held * this.dy;
    y[i] += moveY + held * this.dx;
  }
}
