import type { Channel } from "./channel.ts";
import { norm, type Point, smoothstep } from "../geometry/geometry.ts";

/**
 * Banks begin to harden at this fraction of the way to the valley's edge. Nearer 1, bends would flatten against the
 * edge.
 */
const HARDENING_FROM = 0.4;
/** The mobility left at the edge. With none, the river would stay there for good. */
const EDGE_MOBILITY = 0.12;
/** Beyond this fraction of the way to the edge, even impulses are resisted. */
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

  get bounded(): boolean {
    return this.halfWidth < Infinity;
  }

  /** Lowers each point's mobility by how near it is to the edge. */
  harden({ x, y, count }: Channel, mobility: Float64Array): void {
    if (!this.bounded) return;
    const [acrossX, acrossY, offset] = this.#acrossCoefficients();
    for (let i = 0; i < count; i++) {
      const side = Math.abs(x[i] * acrossX + y[i] * acrossY + offset);
      if (side > HARDENING_FROM) mobility[i] *= 1 - (1 - EDGE_MOBILITY) * smoothstep(HARDENING_FROM, 1, side);
    }
  }

  /**
   * Cuts moves down to what the valley allows, and adds a faint pull to the axis. Only the outward part of a
   * move is resisted, so a bend slides along the edge and leaves it freely.
   */
  resist(
    { x, y, count }: Channel,
    freedom: Float64Array,
    moveX: Float64Array,
    moveY: Float64Array,
    rate: number,
  ): void {
    if (!this.bounded) return;
    const { dx, dy } = this;
    const [acrossX, acrossY, offset] = this.#acrossCoefficients();
    for (let i = 0; i < count; i++) {
      const side = x[i] * acrossX + y[i] * acrossY + offset;
      let correction = AXIS_PULL * rate * freedom[i] * side;
      if (Math.abs(side) > WALL_FROM) {
        const sideways = moveX[i] * dy - moveY[i] * dx;
        if (sideways * side > 0) correction += sideways * smoothstep(WALL_FROM, 1, Math.abs(side));
      }
      moveX[i] -= correction * dy;
      moveY[i] += correction * dx;
    }
  }

  /** Coefficients a, b, c such that a·x + b·y + c is 0 on the valley's axis and ±1 at its edges. */
  #acrossCoefficients(): [x: number, y: number, offset: number] {
    const acrossX = this.dy / this.halfWidth;
    const acrossY = -this.dx / this.halfWidth;
    return [acrossX, acrossY, -this.origin[0] * acrossX - this.origin[1] * acrossY];
  }
}
