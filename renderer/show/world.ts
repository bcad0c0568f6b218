import { LONGEST_ASPECT } from "../../config/kinds.ts";
import type { Channel } from "../river/channel.ts";
import type { Point, Rectangle } from "../river/geometry.ts";

/** The area of a 16:9 world 100 widths long. Other shapes keep it, and so keep the pace of cutoffs. */
const AREA = 100 * 56.25;
/** A full-grown bend needs this much room across the valley. */
const NARROWEST = 44;

/**
 * The land that a show stands on, in channel widths, centred on the origin, with y running down.
 * The river runs the long way: left to right, or top to bottom.
 */
export class World {
  readonly bounds: Rectangle;
  readonly upright: boolean;
  /** Along the valley. */
  readonly length: number;
  /** Across it. */
  readonly breadth: number;

  constructor(readonly aspect: number) {
    const elongation = Math.min(Math.max(aspect, 1 / aspect) || 1, LONGEST_ASPECT);
    this.upright = aspect < 1;
    this.breadth = Math.max(NARROWEST, Math.sqrt(AREA / elongation));
    this.length = this.breadth * elongation;
    const [width, height] = this.upright ? [this.breadth, this.length] : [this.length, this.breadth];
    this.bounds = [-width / 2, -height / 2, width / 2, height / 2];
  }

  /** The place on the valley's axis this far downstream of the middle. */
  onAxis(along: number): Point {
    return this.upright ? [0, along] : [along, 0];
  }

  /** The first and last points of a river that lie between the world's two ends, or a margin beyond them. */
  reach(channel: Channel, margin = 0): [first: number, last: number] {
    const along = this.upright ? channel.y : channel.x;
    let first = 0;
    let last = channel.count - 1;
    while (first < last && along[first] < -this.length / 2 - margin) first++;
    while (last > first && along[last] > this.length / 2 + margin) last--;
    return [first, last];
  }
}

export function placeAt([left, top, right, bottom]: Rectangle, x: number, y: number): Point {
  return [left + x * (right - left), top + y * (bottom - top)];
}

export function positionOf([left, top, right, bottom]: Rectangle, [x, y]: Point): { x: number; y: number } {
  return { x: (x - left) / (right - left), y: (y - top) / (bottom - top) };
}

/** The rectangle that a screen of some shape shows of a world: always the valley's whole length, never stretched. */
export function framing([left, top, right, bottom]: Rectangle, aspect: number): Rectangle {
  const upright = bottom - top > right - left;
  return upright ? [top * aspect, top, bottom * aspect, bottom] : [left, left / aspect, right, right / aspect];
}
