import type { Settings } from "../../config/settings.ts";
import type { Look, Neck, Snapshot } from "../protocol.ts";
import { clamp } from "../river/geometry.ts";
import { GHOST_LIFE } from "../river/ghosts.ts";
import { packLine, sourceOf } from "./line.ts";
import type { Past } from "./past.ts";
import { RIPPLE_LIFE, type Show } from "./show.ts";
import { lineOf } from "./strata.ts";
import { positionOf, World } from "./world.ts";

const GHOST_TAPER = 7;
const FLOOD_WIDENING = 0.22;

export function lookOf(settings: Settings): Look {
  const name = settings.show.preset;
  return {
    name,
    palette: settings[name],
    grain: settings.look.grain,
    calm: settings.show.calm,
    bedrock: settings.river.uneven_ground,
  };
}

/** A moment of the past, from the record alone: the river and its land, with no bursts. */
export function snapshotOfPast(past: Past, moment: number, look: Look): Snapshot {
  const scar = past.scarAt(moment);
  const none = new Float32Array();
  return {
    tick: moment,
    moment,
    born: 0,
    world: new World(scar?.aspect ?? 1).bounds,
    look,
    river: scar ? lineOf(scar) : none,
    flood: 0,
    chutes: [],
    ghosts: [],
    sparks: none,
    ripples: none,
    rocks: { dots: none, radius: 0 },
    telling: { language: "", choices: [], scale: 1, table: false, reach: [0, 1] },
  };
}

/** Reads the show without changing it, so how often it is drawn makes no difference to the river. */
export function snapshotOf(show: Show): Snapshot {
  const { river, tick, born, settings } = show;
  const { language, choices, scale, table, reach } = settings.story;
  const now = {
    tick,
    born,
    world: show.world.bounds,
    look: lookOf(settings),
    caption: settings.show.captions ? show.story.caption : undefined,
    telling: { language: show.story.state.chosen ?? language, choices, scale, table, reach },
  };
  const { moment } = show.replay;
  if (moment !== undefined) return { ...snapshotOfPast(show.recorder.past, moment, now.look), ...now };
  const sparks = settings.show.calm ? [] : river.particles;
  const { x, y, count, mark } = river.channel;
  const stroke = { width: river.width * (1 + FLOOD_WIDENING * river.flood), swell: river.swell };
  return {
    ...now,
    moment: tick,
    river: packLine({ x, y, count, mark, glow: river.glow }, { ...stroke, taper: 3 }),
    flood: river.flood,
    chutes: river.chutes.map(({ points, opened }) =>
      packLine(sourceOf(points, 0), { ...stroke, width: stroke.width * opened ** 1.5, taper: 0 }),
    ),
    ghosts: river.ghosts.map((ghost) => ({
      line: packLine(sourceOf(ghost.points, ghost.mark, ghost.sunk), { ...stroke, taper: GHOST_TAPER }),
      opacity: ghost.opacity,
      life: 1 - ghost.age / GHOST_LIFE,
    })),
    sparks: Float32Array.from(sparks.flatMap((spark) => [spark.x, spark.y, spark.opacity])),
    ripples: Float32Array.from(
      show.ripples.flatMap((ripple) => [...ripple.at, 1 - (tick - ripple.tick) / RIPPLE_LIFE]),
    ),
    rocks: { dots: Float32Array.from(river.rocks.flatMap(({ at }) => [...at, 1])), radius: settings.tuio.rock_radius },
  };
}

export function neckOf({ river, world }: Show): Neck {
  const { glow, channel } = river;
  const [first, last] = world.reach(channel);
  let nearest = (first + last) >> 1;
  for (let i = first; i <= last; i++) if (glow[i] > glow[nearest]) nearest = i;
  const { x, y } = positionOf(world.bounds, [channel.x[nearest], channel.y[nearest]]);
  return { x: clamp(x, 0, 1), y: clamp(y, 0, 1), closeness: glow[nearest] };
}
