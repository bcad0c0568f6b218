import type { NarrowestNeck } from "../events/report.ts";
import { clamp } from "../geometry/geometry.ts";
import { fractionsOf } from "../geometry/world.ts";
import type { Show } from "./show.ts";

export function narrowestNeck({ river, world }: Show): NarrowestNeck {
  const { glow, channel } = river;
  const [first, last] = world.visibleRange(channel);
  let brightest = (first + last) >> 1;
  for (let i = first; i <= last; i++) if (glow[i] > glow[brightest]) brightest = i;
  const { x, y } = fractionsOf(world.bounds, [channel.x[brightest], channel.y[brightest]]);
  return { x: clamp(x, 0, 1), y: clamp(y, 0, 1), closeness: glow[brightest] };
}
