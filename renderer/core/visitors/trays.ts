import { z } from "zod";
import { pointSchema } from "../basics/state-schemas.ts";
import { TRAY_ITEMS } from "../events/events.ts";
import { clamp, type Point } from "../geometry/geometry.ts";
import { sidesInUse, towardSide, turned } from "../geometry/sides.ts";
import type { LandscapeContext } from "../landscape/context.ts";
import { hasTools } from "../models/river-constants.ts";

/** Fractions of the picture's shorter side: at a `story.scale` of 1, and its limits. The least is 50 mm on a 43-inch table. */
const BUTTON_SIZE = 0.112;
const BUTTON_LIMITS = [0.093, 0.14] as const;
/** In button sizes. */
const EDGE_GAP = 0.2;

/** A square button, in the picture's units. The simulator tests touches against it, so every kind of input can press it. */
export const trayButtonSchema = z.object({
  item: z.enum([...TRAY_ITEMS, "today"]),
  side: z.number(),
  at: pointSchema,
  size: z.number(),
});
export type TrayButton = z.output<typeof trayButtonSchema>;

/** A tray in the middle of each side in use. */
export function trayButtons({
  settings,
  isRealRiver,
  picture: [, , halfWidth, halfHeight],
}: LandscapeContext): TrayButton[] {
  if (!hasTools(settings)) return [];
  const items: TrayButton["item"][] = isRealRiver ? [...TRAY_ITEMS, "today"] : [...TRAY_ITEMS];
  const size = 2 * clamp(BUTTON_SIZE * settings.story.scale, ...BUTTON_LIMITS) * Math.min(halfWidth, halfHeight);
  const sides = sidesInUse(settings.story);
  return sides.flatMap((side) => {
    // On a wall, the tray stays within a seated visitor's reach.
    const isWall = sides.length === 1 && side === 0;
    const edge = isWall ? (2 * settings.story.reach[1] - 1) * halfHeight : side % 2 === 0 ? halfHeight : halfWidth;
    return items.map((item, i) => ({
      item,
      side,
      size,
      at: turned([(i - (items.length - 1) / 2) * size, edge - (0.5 + EDGE_GAP) * size], side),
    }));
  });
}

export function buttonAt(buttons: readonly TrayButton[], [x, y]: Point): TrayButton | undefined {
  // The gap between a tray and the edge counts, so that a touch just short of a button does not bend the river.
  const away = ({ at, size }: TrayButton): number => Math.max(Math.abs(x - at[0]), Math.abs(y - at[1])) / size;
  return buttons.filter((button) => away(button) <= 0.5 + EDGE_GAP).toSorted((a, b) => away(a) - away(b))[0];
}

/** The middle of the edge that faces the river. */
export function innerEdge({ at, side, size }: TrayButton): Point {
  return towardSide(at, side, -size / 2);
}
