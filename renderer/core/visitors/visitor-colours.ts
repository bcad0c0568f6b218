import { z } from "zod";
import { VISITOR_COLOUR_COUNT } from "#config/look-colours.ts";
import { colourOfTag } from "../models/marks.ts";
import { pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import { distance, gaussian, norm, type Point } from "../geometry/geometry.ts";
import type { Meander } from "../river/meander.ts";

/** A touch this soon after another, and within this many widths of it, is taken to be the same visitor's. */
const SAME_VISITOR_TICKS = ticks(4);
const SAME_VISITOR_DISTANCE = 5;
/** In widths. Bends within about this distance are seen together, so they should differ. */
const NEIGHBOURHOOD = 14;

export const colouredTouchSchema = z.object({ at: pointSchema, tick: z.number(), colour: z.number() });

/**
 * The index of the colour for a finger that has just landed, which is added to `recent`. A touch screen cannot tell
 * whose finger it is, so this goes by place and time.
 */
export function chooseColour(
  recent: z.output<typeof colouredTouchSchema>[],
  river: Meander,
  at: Point,
  tick: number,
): number {
  while (tick - recent[0]?.tick >= SAME_VISITOR_TICKS) recent.shift();
  const same = recent.findLast((touch) => distance(touch.at, at) < SAME_VISITOR_DISTANCE * river.width);
  const colour = same?.colour ?? rarestColourNear(river, at);
  recent.push({ at, tick, colour });
  return colour;
}

function rarestColourNear({ channel, width }: Meander, at: Point): number {
  const { x, y, mark, tag, count } = channel;
  const [nearX, nearY] = channel.point(channel.closestTo(...at));
  const amounts = Array.from({ length: VISITOR_COLOUR_COUNT }, () => 0);
  // Distant bends count a little too, so that every colour is used before any is used twice.
  for (let i = 0; i < count; i++)
    amounts[colourOfTag(tag[i])] +=
      mark[i] * (0.02 + gaussian(norm(x[i] - nearX, y[i] - nearY), NEIGHBOURHOOD * width));
  return amounts.indexOf(Math.min(...amounts));
}
