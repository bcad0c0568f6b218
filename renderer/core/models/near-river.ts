// Where a place is in relation to the river.
import { distance, type Point } from "../geometry/geometry.ts";
import type { Meander } from "../river/meander.ts";

export function nearestOnRiver({ channel }: Meander, at: Point): Point {
  return channel.point(channel.closestTo(...at));
}

/** In widths, to the centreline. */
export function distanceToRiver(river: Meander, at: Point): number {
  return distance(at, nearestOnRiver(river, at)) / river.width;
}

/** The same place, or if it is nearer to the centreline than `clearance`, the place that far out on its side. */
export function onLand({ channel, width }: Meander, at: Point, clearance: number): Point {
  const index = channel.closestTo(...at);
  const [x, y] = channel.point(index);
  if (distance(at, [x, y]) >= clearance * width) return at;
  const [leftX, leftY] = channel.normal(index);
  const offset = clearance * width * ((at[0] - x) * leftX + (at[1] - y) * leftY < 0 ? -1 : 1);
  return [x + offset * leftX, y + offset * leftY];
}

/** The stretch of river that passes a place: up and down from its nearest point, until it is so many widths further off. */
export function reachAround(river: Meander, at: Point, widths: number): Point[] {
  const { channel, width } = river;
  const middle = channel.closestTo(...at);
  const radius = (distanceToRiver(river, at) + widths) * width;
  const endToward = (step: number): number => {
    let end = middle;
    const isWithin = (): boolean =>
      distance(channel.point(end), at) < radius && Math.abs(end - middle) * channel.spacing < 3 * radius;
    while (end > 0 && end < channel.count - 1 && isWithin()) end += step;
    return end;
  };
  return channel.points(endToward(-1), endToward(1));
}
