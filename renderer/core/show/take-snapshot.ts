import type { NarrowestNeck } from "../events/report.ts";
import { ribbonOfRecord } from "../history/channel-record.ts";
import type { RecentHistory } from "../history/recent-history.ts";
import { type Look, lookFromSettings } from "../picture/look.ts";
import { buildRibbon, ribbonPath } from "../picture/ribbon.ts";
import type { Snapshot } from "../picture/snapshot.ts";
import { clamp } from "../river/geometry.ts";
import { GHOST_LIFE } from "../river/ghosts.ts";
import { fractionsOf, World } from "../world/world.ts";
import { RIPPLE_LIFE, type Show } from "./show.ts";

/** Over how many points each end of a ghost narrows. */
const GHOST_TAPER = 7;
/** How much wider the river is drawn at a flood's crest. */
const FLOOD_WIDENING = 0.22;

/** A past tick, from the history alone: the river and its land, with no sparks, ripples or captions. */
export function snapshotFromHistory(history: RecentHistory, tick: number, look: Look): Snapshot {
  const scar = history.scarAt(tick);
  const none = new Float32Array();
  return {
    tick,
    shownTick: tick,
    riverStartTick: 0,
    world: new World(scar?.aspect ?? 1).bounds,
    look,
    river: scar ? ribbonOfRecord(scar) : none,
    riverWidth: scar?.width ?? 1,
    flood: 0,
    chutes: [],
    ghosts: [],
    sparks: none,
    ripples: none,
    rocks: { sprites: none, radius: 0 },
    captionLayout: { language: "", choices: [], scale: 1, table: false, reach: [0, 1] },
  };
}

/** Reads the show without changing it, so the frame rate has no effect on the river. */
export function takeSnapshot(show: Show): Snapshot {
  const { river, tick, riverStartTick, settings } = show;
  const { language, choices, scale, table, reach } = settings.story;
  const common = {
    tick,
    riverStartTick,
    world: show.world.bounds,
    look: lookFromSettings(settings),
    caption: settings.show.captions ? show.story.caption : undefined,
    captionLayout: { language: show.story.state.chosen ?? language, choices, scale, table, reach },
  };
  const { shownTick } = show.replay;
  if (shownTick !== undefined)
    return { ...snapshotFromHistory(show.recorder.history, shownTick, common.look), ...common };

  const sparks = settings.show.calm ? [] : river.particles;
  const { x, y, count, mark } = river.channel;
  const style = { width: river.width * (1 + FLOOD_WIDENING * river.flood), swell: river.swell };
  return {
    ...common,
    shownTick: tick,
    river: buildRibbon({ x, y, count, mark, glow: river.glow }, { ...style, taper: 3 }),
    riverWidth: river.width,
    flood: river.flood,
    chutes: river.chutes.map(({ points, opened }) =>
      buildRibbon(ribbonPath(points, 0), { ...style, width: style.width * opened ** 1.5, taper: 0 }),
    ),
    ghosts: river.ghosts.map((ghost) => ({
      ribbon: buildRibbon(ribbonPath(ghost.points, ghost.mark, ghost.sunk), { ...style, taper: GHOST_TAPER }),
      opacity: ghost.opacity,
      life: 1 - ghost.age / GHOST_LIFE,
    })),
    sparks: Float32Array.from(sparks.flatMap((spark) => [spark.x, spark.y, spark.opacity])),
    ripples: Float32Array.from(
      show.ripples.flatMap((ripple) => [...ripple.at, 1 - (tick - ripple.tick) / RIPPLE_LIFE]),
    ),
    rocks: {
      sprites: Float32Array.from(river.rocks.flatMap(({ at }) => [...at, 1])),
      radius: settings.tuio.rock_radius,
    },
  };
}

export function narrowestNeck({ river, world }: Show): NarrowestNeck {
  const { glow, channel } = river;
  const [first, last] = world.visibleRange(channel);
  let brightest = (first + last) >> 1;
  for (let i = first; i <= last; i++) if (glow[i] > glow[brightest]) brightest = i;
  const { x, y } = fractionsOf(world.bounds, [channel.x[brightest], channel.y[brightest]]);
  return { x: clamp(x, 0, 1), y: clamp(y, 0, 1), closeness: glow[brightest] };
}
