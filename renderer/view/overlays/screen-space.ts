import { RIBBON_STRIDE } from "#core/models/ribbon.ts";
import { contains, distance, type Point, type Rectangle } from "#core/geometry/geometry.ts";
import { Camera } from "#core/geometry/camera.ts";

/** Beyond this many times the target's distance, a place is too deep in the haze to be named. */
const MAX_NAMED_DEPTH = 8;

/** Converts from the world, and from the picture, to a view's CSS pixels. */
export class ScreenSpace {
  /** For each of the picture's units. */
  readonly pixelsPerUnit: number;

  constructor(
    readonly camera: Camera,
    /** The part of the picture in view. */
    readonly bounds: Rectangle,
    readonly size: Point,
  ) {
    this.pixelsPerUnit = size[0] / (bounds[2] - bounds[0]);
  }

  /** Of a place in the world. */
  point(place: Point): Point {
    return this.picturePoint(this.camera.project(place));
  }

  picturePoint([x, y]: Point): Point {
    return [(x - this.bounds[0]) * this.pixelsPerUnit, (y - this.bounds[1]) * this.pixelsPerUnit];
  }

  /** Whether a place is in view, or within `margin` of the picture's units of it. */
  shows(place: Point, margin = 0): boolean {
    return this.camera.shows(place, this.bounds, -margin) && this.camera.depthOf(...place) < MAX_NAMED_DEPTH;
  }

  /** The square of some size in the picture's units around a point on the screen. */
  square(middle: Point, size: number): Rectangle {
    return boxAround(middle, [size * this.pixelsPerUnit, size * this.pixelsPerUnit]);
  }

  /** The CSS that makes an element such a square, facing a side. `at` is in the picture. */
  squareStyle(at: Point, size: number, side: number): Record<string, string> {
    const length = `${size * this.pixelsPerUnit}px`;
    return { width: length, height: length, transform: centredOn(this.picturePoint(at), side) };
  }

  /** How many of a ribbon's points lie in an area of the screen. */
  pointsWithin(ribbon: Float32Array, area: Rectangle): number {
    let count = 0;
    for (let i = 0; i < ribbon.length; i += RIBBON_STRIDE)
      if (contains(area, ...this.point([ribbon[i], ribbon[i + 1]]))) count++;
    return count;
  }
}

export function boxAround([x, y]: Point, [width, height]: Point): Rectangle {
  return [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
}

export function overlapArea(a: Rectangle, b: Rectangle): number {
  const width = Math.min(a[2], b[2]) - Math.max(a[0], b[0]);
  const height = Math.min(a[3], b[3]) - Math.max(a[1], b[1]);
  return Math.max(0, width) * Math.max(0, height);
}

/** A CSS transform that centres an element on a point, facing a side. */
export function centredOn([x, y]: Point, side = 0): string {
  return `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px) translate(-50%, -50%) rotate(${90 * side}deg)`;
}

/** The CSS that stretches an element from one point to another. Its transform's origin must be at its left end. */
export function lineBetween(from: Point, to: Point): { width: string; transform: string } {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  return {
    width: `${distance(from, to).toFixed(1)}px`,
    transform: `translate(${from[0].toFixed(1)}px, ${from[1].toFixed(1)}px) rotate(${angle.toFixed(3)}rad)`,
  };
}
