import { MAX_ASPECT } from "#config/schemas.ts";
import type { Point, Rectangle } from "./geometry.ts";

/** The area of a 16:9 world that is 100 units long. Other shapes have the same area, and so the same rate of cutoffs. */
const AREA = 100 * 56.25;
/** A full-grown bend needs this much room across the valley. */
const MIN_BREADTH = 44;

/** A place as fractions of a rectangle, from its top left. */
export interface Position {
  x: number;
  y: number;
}

/**
 * The rectangle of land that the river crosses, centred on the origin, with y running down. One world unit is the
 * width of the default river. The river flows the long way: left to right, or top to bottom.
 */
export class World {
  readonly bounds: Rectangle;
  readonly portrait: boolean;
  /** The size along the valley. */
  readonly length: number;
  /** The size across the valley. */
  readonly breadth: number;

  constructor(readonly aspect: number) {
    const elongation = Math.min(Math.max(aspect, 1 / aspect) || 1, MAX_ASPECT);
    this.portrait = aspect < 1;
    this.breadth = Math.max(MIN_BREADTH, Math.sqrt(AREA / elongation));
    this.length = this.breadth * elongation;
    const [width, height] = this.portrait ? [this.breadth, this.length] : [this.length, this.breadth];
    this.bounds = [-width / 2, -height / 2, width / 2, height / 2];
  }

  /** The point on the valley's axis this far downstream of the centre. */
  onAxis(along: number): Point {
    return this.portrait ? [0, along] : [along, 0];
  }

  /** The indices of the first and last points of a channel that lie between the world's ends, plus a margin. */
  visibleRange(
    channel: { x: ArrayLike<number>; y: ArrayLike<number>; count: number },
    margin = 0,
  ): [first: number, last: number] {
    const along = this.portrait ? channel.y : channel.x;
    let first = 0;
    let last = channel.count - 1;
    while (first < last && along[first] < -this.length / 2 - margin) first++;
    while (last > first && along[last] > this.length / 2 + margin) last--;
    return [first, last];
  }
}

/** The point at the given fractions of a rectangle. */
export function pointAt([left, top, right, bottom]: Rectangle, x: number, y: number): Point {
  return [left + x * (right - left), top + y * (bottom - top)];
}

/** The inverse of `pointAt`. */
export function fractionsOf([left, top, right, bottom]: Rectangle, [x, y]: Point): Position {
  return { x: (x - left) / (right - left), y: (y - top) / (bottom - top) };
}

/** What a screen with this aspect ratio shows of a world: the valley's whole length, never stretched. */
export function visibleBounds([left, top, right, bottom]: Rectangle, aspect: number): Rectangle {
  const portrait = bottom - top > right - left;
  return portrait ? [top * aspect, top, bottom * aspect, bottom] : [left, left / aspect, right, right / aspect];
}
