import { PRESETS } from "../../config/presets.ts";
import type { Settings } from "../../config/settings.ts";
import type { Look, Snapshot } from "../protocol.ts";
import { ticks } from "../river/clock.ts";
import { smoothstep } from "../river/geometry.ts";
import { GHOST_LIFE } from "../river/ghosts.ts";
import { packLine, sourceOf } from "./line.ts";
import { RIPPLE_LIFE, type Show } from "./show.ts";

const APPEARING = ticks(1);
const GHOST_TAPER = 7;

export function lookOf({ show, look }: Settings): Look {
  return { name: show.preset, palette: PRESETS[show.preset].palette, grain: look.grain };
}

/** Reads the show without changing it, so how often it is drawn makes no difference to the river. */
export function snapshotOf(show: Show): Snapshot {
  const { river, tick, settings } = show;
  const { x, y, count, mark } = river.channel;
  const stroke = { width: river.width, swell: show.physics.swell, taper: 0 };
  return {
    tick,
    world: show.world.bounds,
    look: lookOf(settings),
    river: packLine({ x, y, count, mark, glow: river.glow }, { ...stroke, taper: 3 }),
    presence: show.born === 0 ? 1 : smoothstep(0, APPEARING, tick - show.born),
    ghosts: river.ghosts.map((ghost) => ({
      line: packLine(sourceOf(ghost.points, ghost.mark, ghost.sunk), { ...stroke, taper: GHOST_TAPER }),
      opacity: ghost.opacity,
      life: 1 - ghost.age / GHOST_LIFE,
    })),
    sparks: Float32Array.from(river.particles.flatMap((spark) => [spark.x, spark.y, spark.opacity])),
    ripples: Float32Array.from(
      show.ripples.flatMap((ripple) => [...ripple.at, 1 - (tick - ripple.tick) / RIPPLE_LIFE]),
    ),
    caption: settings.show.captions ? show.story.caption : undefined,
  };
}
