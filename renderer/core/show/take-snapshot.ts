import { LOOKS } from "../../../config/looks.ts";
import type { Settings } from "../../../config/settings.ts";
import { pathBetween } from "../history/between-scars.ts";
import { dequantise } from "../history/channel-record.ts";
import type { RecentHistory } from "../history/recent-history.ts";
import { FloatPool } from "../basics/float-pool.ts";
import { lookFromSettings } from "../picture/look.ts";
import { mapKeyFromSettings } from "../picture/map-key.ts";
import { buildRibbon, RIBBON_STRIDE, type RibbonPath, ribbonPath, SURGE_OFFSET } from "../geometry/ribbon.ts";
import { type Snapshot, SPRITE_STRIDE } from "../picture/snapshot.ts";
import { norm, smoothstep } from "../geometry/geometry.ts";
import { type Ghost, GHOST_LIFE } from "../river/ghosts.ts";
import { LAKE_LIFE } from "../river/lake-life.ts";
import type { Meander } from "../river/meander.ts";
import type { Particle } from "./sparks.ts";
import { ticks } from "../basics/ticks.ts";
import { pointAt, World } from "../geometry/world.ts";
import type { Show } from "./show.ts";
import { RIPPLE_LIFE } from "../visitors/fingers.ts";
import { nearestSide, sidesInUse } from "../geometry/sides.ts";
import { NO_STRUCTURES } from "../history/structure-shapes.ts";

/** Over how many points each end of a ghost narrows. */
const GHOST_TAPER = 7;
/** How much wider the river is drawn at a flood's crest. */
const FLOOD_WIDENING = 0.22;
/** The water is rough for this long after a cutoff, and for this many widths around it. */
const SURGE_LIFE = ticks(3.5);
const SURGE_RADIUS = 2.2;

/** The parts of a snapshot that come from the settings alone. */
export type Appearance = Pick<Snapshot, "look" | "mapKey">;

/** They are worked out again only when the settings or the language change. */
let cachedAppearance: { settings: Settings; language: string; appearance: Appearance } | undefined;

function appearanceOf(settings: Settings, language: string): Appearance {
  if (cachedAppearance?.settings !== settings || cachedAppearance.language !== language) {
    const appearance = { look: lookFromSettings(settings), mapKey: mapKeyFromSettings(settings, language) };
    cachedAppearance = { settings, language, appearance };
  }
  return cachedAppearance.appearance;
}

/** The river at any tick of the history, moved part of the way from one scar to the next. */
function riverAt(history: RecentHistory, tick: number): Pick<Snapshot, "river" | "riverWidth" | "years" | "world"> {
  const scar = history.scarAt(tick);
  if (!scar) return { river: new Float32Array(), riverWidth: 1, years: 0, world: new World(1).bounds };
  const { width, swell, years, aspect } = scar;
  const next = history.scarAfter(tick);
  let path = dequantise(scar.points);
  // If the years go down, the next scar is of a new river.
  if (next && tick > scar.tick && next.years >= years)
    path = pathBetween(path, dequantise(next.points), (tick - scar.tick) / (next.tick - scar.tick), width);
  return {
    river: buildRibbon(path, { width, swell, taper: 0 }),
    riverWidth: width,
    years,
    world: new World(aspect).bounds,
  };
}

/** A past tick, from the history alone: the river and its land, with no floods, sparks, ripples or captions. */
export function snapshotFromHistory(history: RecentHistory, tick: number, appearance: Appearance): Snapshot {
  const none = new Float32Array();
  return {
    ...appearance,
    ...riverAt(history, tick),
    tick,
    shownTick: tick,
    riverStartTick: 0,
    flood: 0,
    chutes: [],
    ghosts: [],
    sparks: none,
    ripples: [],
    structures: history.structuresAt(tick) ?? NO_STRUCTURES,
    trays: [],
    heldTools: [],
    labels: [],
    rocks: { sprites: none, radius: 0 },
    captionLayout: { language: "", choices: [], scale: 1, sides: [0], reach: [0, 1] },
  };
}

/** Marks the rough water where the river has just broken through. */
function addSurges(ribbon: Float32Array, { ghosts, width }: Meander): void {
  for (const { points, age } of ghosts) {
    if (age >= SURGE_LIFE) continue;
    const [fromX, fromY] = points[0];
    const [toX, toY] = points[points.length - 1];
    const strength = (1 - age / SURGE_LIFE) ** 1.5;
    const radius = SURGE_RADIUS * width * (1 + age / SURGE_LIFE);
    for (let at = 0; at < ribbon.length; at += RIBBON_STRIDE) {
      const distance = norm(ribbon[at] - (fromX + toX) / 2, ribbon[at + 1] - (fromY + toY) / 2);
      ribbon[at + SURGE_OFFSET] += strength * smoothstep(radius, 0.3 * radius, distance);
    }
  }
}

const ghostPaths = new WeakMap<Ghost, RibbonPath>();

/** Over a floodplain a ghost becomes its lake, so it stays in place and keeps its ends. */
function ghostRibbon(ghost: Ghost, { width, swell }: Meander, isLake: boolean, pool: FloatPool): Float32Array {
  if (!ghostPaths.has(ghost)) ghostPaths.set(ghost, ribbonPath(ghost.points, ghost.mark, ghost.markColour));
  const ribbon = buildRibbon(ghostPaths.get(ghost)!, { width, swell, taper: isLake ? 0 : GHOST_TAPER }, pool);
  if (!isLake) for (let at = 0; at < ribbon.length; at += RIBBON_STRIDE) ribbon[at + 1] += ghost.sunk;
  return ribbon;
}

function sparkSprites(sparks: readonly Particle[], pool: FloatPool): Float32Array {
  const sprites = pool.take(SPRITE_STRIDE * sparks.length);
  for (let i = 0, at = 0; i < sparks.length; i++) {
    sprites[at++] = sparks[i].x;
    sprites[at++] = sparks[i].y;
    sprites[at++] = sparks[i].opacity;
  }
  return sprites;
}

/** Reads the show without changing it, so the frame rate has no effect on the river. Its long arrays come from `pool`. */
export function takeSnapshot(show: Show, pool = new FloatPool()): Snapshot {
  const { river, tick, riverStartTick, settings } = show;
  const { choices, scale, reach } = settings.story;
  const { language } = show;
  const sides = sidesInUse(settings.story);
  const { captions } = settings.show;
  const appearance = appearanceOf(settings, language);
  const common = {
    ...appearance,
    tick,
    riverStartTick,
    world: show.world.bounds,
    trays: show.trays.map((button) => ({ ...button, ready: button.item !== "flood" || show.floodButtonReady })),
    invitation: captions ? show.invitation.shape : undefined,
    caption: captions ? show.story.caption : undefined,
    captionLayout: { language, choices, scale, sides, reach },
  };
  const { shownTick } = show.replay;
  if (shownTick !== undefined)
    return { ...snapshotFromHistory(show.recorder.history, shownTick, appearance), ...common };

  const { floodplain } = LOOKS[settings.show.preset];

  const { x, y, count, mark, markColour } = river.channel;
  const style = { width: river.width, swell: river.swell, taper: 3 };
  const ribbon = buildRibbon({ x, y, count, mark, markColour, glow: river.glow }, style, pool);
  for (let at = 0; at < ribbon.length; at += RIBBON_STRIDE) ribbon[at + 2] *= 1 + FLOOD_WIDENING * river.flood;
  if (floodplain) addSurges(ribbon, river);
  return {
    ...common,
    shownTick: tick,
    river: ribbon,
    riverWidth: river.width,
    years: show.years,
    flood: river.flood,
    chutes: river.chutes.map(({ points, opened }) =>
      buildRibbon(ribbonPath(points, 0), { width: river.width * opened ** 1.5, swell: 0, taper: 0 }),
    ),
    ghosts: river.ghosts
      .filter(({ age }) => !floodplain || age < LAKE_LIFE.stillAt)
      .map((ghost) => ({
        ribbon: ghostRibbon(ghost, river, floodplain, pool),
        opacity: ghost.opacity,
        life: 1 - ghost.age / (floodplain ? LAKE_LIFE.stillAt : GHOST_LIFE),
      })),
    sparks: sparkSprites(settings.show.calm ? [] : river.particles, pool),
    ripples: show.fingers.ripples.map(({ at, colour, tick: began }) => ({
      at,
      colour,
      life: 1 - (tick - began) / RIPPLE_LIFE,
    })),
    structures: show.structures.shapes ?? NO_STRUCTURES,
    challengeTown: show.challenges.challengeTown,
    heldTools: show.fingers.down.flatMap(({ tool, at, stroke, button }) =>
      tool === "bend" ? [] : { tool, at, stroke, side: button?.side ?? nearestSide(sides, show.picture, at) },
    ),
    labels: captions ? show.labels.shapes : [],
    rocks: {
      sprites: Float32Array.from(
        show.rocks.flatMap(({ x: across, y: down }) => [...pointAt(show.world.bounds, across, down), 1]),
      ),
      radius: settings.tuio.rock_radius,
    },
  };
}
