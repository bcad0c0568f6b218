import type { Settings } from "#config/settings.ts";
import { FloatPool } from "../basics/float-pool.ts";
import { ticks } from "../basics/ticks.ts";
import { clamp, norm, type Point, pointBetween, smoothstep } from "../geometry/geometry.ts";
import { sidesInUse } from "../geometry/sides.ts";
import { World } from "../geometry/world.ts";
import { pathBetween } from "../history/between-scars.ts";
import { dequantise } from "../history/lines.ts";
import type { RecentHistory } from "../history/recent-history.ts";
import { NO_STRUCTURES } from "../history/structure-shapes.ts";
import { COUNTED_WITHIN } from "../landscape/what-if.ts";
import {
  buildRibbon,
  HALF_WIDTH_OFFSET,
  markNeckSides,
  RIBBON_STRIDE,
  type RibbonPath,
  ribbonPath,
  SURGE_OFFSET,
} from "../models/ribbon.ts";
import { lookFromSettings } from "../picture/look.ts";
import { mapKeyFromSettings } from "../picture/map-key.ts";
import { type Snapshot, SPRITE_STRIDE } from "../picture/snapshot.ts";
import { LAKE_LIFE } from "../river/lake-life.ts";
import { type Lake, PULL_LIFE, strengthOf } from "../river/lakes.ts";
import type { Meander } from "../river/meander.ts";
import { RIPPLE_LIFE } from "../visitors/fingers.ts";
import { statusOf } from "../water/keyframe.ts";
import { readGauges } from "./gauges.ts";
import { restingAt } from "../geometry/camera-move.ts";
import type { Pose } from "../geometry/camera.ts";
import { allowedPose, restingPose } from "../picture/allowed-pose.ts";
import type { Show } from "./show.ts";
import type { Sparks } from "./sparks.ts";
import { valueNoise } from "../geometry/noise.ts";
import { heldToolShapes, trayShapes } from "./tool-shapes.ts";

/** Over how many points each end of a ghost narrows. */
const GHOST_TAPER = 7;
const MOUTH_STEPS = [1, 2];
/** The water is rough for this long after a cutoff, and for this many widths around it. */
const SURGE_LIFE = ticks(3.5);
const SURGE_RADIUS = 2.2;

/** The parts of a snapshot that come from the settings alone. */
type Appearance = Pick<Snapshot, "look" | "mapKey">;

/** They are worked out again only when the settings or the language change. */
let cachedAppearance: { settings: Settings; language: string; appearance: Appearance } | undefined;

function appearanceOf(settings: Settings, language: string): Appearance {
  if (cachedAppearance?.settings !== settings || cachedAppearance.language !== language) {
    // A ramp changes the settings in every tick, and looking up the words is slow.
    const old =
      cachedAppearance?.language === language && cachedAppearance.settings.story.words === settings.story.words;
    const mapKey = mapKeyFromSettings(settings, language, old ? cachedAppearance!.appearance.mapKey.words : undefined);
    const appearance = { look: lookFromSettings(settings), mapKey };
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
  if (next && tick > scar.tick && !history.between(scar.tick, next.tick).some(({ kind }) => kind === "river"))
    path = pathBetween(path, dequantise(next.points), (tick - scar.tick) / (next.tick - scar.tick), width);
  return {
    river: buildRibbon(path, { width, swell, taper: 0 }),
    riverWidth: width,
    years,
    world: new World(aspect).bounds,
  };
}

/** A past tick, from the history alone: the river, its land and any flood, with no sparks, ripples or captions. */
export function snapshotFromHistory(
  history: RecentHistory,
  tick: number,
  appearance: Appearance,
  pose?: Pose,
): Snapshot {
  const river = riverAt(history, tick);
  const { world, riverWidth } = river;
  const { name, zoom } = appearance.look;
  const none = new Float32Array();
  const [water] = history.waterAround(tick) ?? [];
  return {
    ...appearance,
    ...river,
    cameraMove: restingAt(allowedPose(pose ?? restingPose(world, riverWidth, zoom), name, world, riverWidth)),
    tick,
    shownTick: tick,
    riverStartTick: 0,
    brightness: 1,
    flood: water && { returnYears: water.returnYears, hours: water.hours, level: water.level, faded: water.faded },
    gauges: [],
    chutes: [],
    ghosts: [],
    sparks: none,
    ripples: [],
    structures: history.structuresAt(tick) ?? NO_STRUCTURES,
    trays: [],
    heldTools: [],
    rounds: [],
    unbuiltRivers: [],
    labels: [],
    rocks: { sprites: none, radius: 0 },
    captionLayout: { language: "", choices: [], scale: 1, sides: [0], reach: [0, 1] },
  };
}

/** A river that dwindles leaves its shallow stretches dry first. */
function narrow(ribbon: Float32Array, level: number): void {
  for (let at = 0; level < 1 && at < ribbon.length; at += RIBBON_STRIDE) {
    const shallowness = valueNoise(ribbon[at] / 5, ribbon[at + 1] / 5, 33);
    ribbon[at + HALF_WIDTH_OFFSET] *= clamp(level - 0.5 * shallowness * (1 - level), 0, 1);
  }
}

/** Marks the rough water where the river has just broken through. */
function addSurges(ribbon: Float32Array, { lakes, width }: Meander): void {
  for (const { points, age } of lakes) {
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

/** A loop with a few more points straight on from each end, so that its water still joins the river's. */
function withMouths(loop: readonly Point[]): Point[] {
  const beyond = (end: Point, inner: Point): Point[] => MOUTH_STEPS.map((steps) => pointBetween(end, inner, -steps));
  return [...beyond(loop[0], loop[1]).toReversed(), ...loop, ...beyond(loop.at(-1)!, loop.at(-2)!)];
}

const ghostPaths = new WeakMap<Lake, RibbonPath>();

/** A ghost is a new lake's fading water. On land it stays in place and keeps its ends, and otherwise it drifts down. */
function ghostRibbon(ghost: Lake, { width, swell }: Meander, isLake: boolean, pool: FloatPool): Float32Array {
  if (!ghostPaths.has(ghost))
    ghostPaths.set(ghost, ribbonPath(isLake ? withMouths(ghost.points) : ghost.points, ghost.mark, ghost.tag));
  const ribbon = buildRibbon(ghostPaths.get(ghost)!, { width, swell, taper: isLake ? 0 : GHOST_TAPER }, pool);
  if (!isLake) for (let at = 0; at < ribbon.length; at += RIBBON_STRIDE) ribbon[at + 1] += ghost.sunk;
  return ribbon;
}

function sparkSprites(sparks: Sparks["state"]["all"], pool: FloatPool): Float32Array {
  const sprites = pool.take(SPRITE_STRIDE * sparks.length);
  for (const [i, { x, y, age, life }] of sparks.entries())
    sprites.set([x, y, (1 - age / life) ** 2], SPRITE_STRIDE * i);
  return sprites;
}

function comparisonShapes(
  { lesson, rounds, river }: Show,
  pool: FloatPool,
): Pick<Snapshot, "comparison" | "unbuiltRivers"> {
  const { comparison, whatIf } = lesson ?? {};
  const style = { width: river.width, swell: river.swell, taper: 3 };
  const paths = [
    ...rounds.unbuiltRivers.map((line) => ribbonPath(line)),
    ...(comparison ? [whatIf!.unbuilt.river.channel] : []),
  ];
  return {
    comparison: comparison && { ...comparison, centre: whatIf!.state.centre, radius: COUNTED_WITHIN * river.width },
    unbuiltRivers: paths.map((path) => buildRibbon(path, style, pool)),
  };
}

/** Reads the show without changing it, so the frame rate has no effect on the river. Its long arrays come from `pool`. */
export function takeSnapshot(show: Show, pool = new FloatPool()): Snapshot {
  const { river, tick, settings, language, landscape, overrides, lesson } = show;
  const { world, run, floods, riverStartTick } = landscape;
  const { choices, scale, reach } = settings.story;
  const sides = sidesInUse(settings.story);
  const { captions } = settings.show;
  const { look, mapKey } = appearanceOf(settings, language);
  const notices = lesson?.notices ?? [];
  const common = {
    look: overrides.showsSpeed === undefined ? look : { ...look, showsSpeed: overrides.showsSpeed },
    // A round needs the room.
    mapKey: show.rounds.areShown ? { ...mapKey, legend: "none" as const } : mapKey,
    tick,
    riverStartTick,
    world: world.bounds,
    cameraMove: show.cameraControl.move,
    brightness: show.fades.level("brightness"),
    trays: trayShapes(show),
    invitation: captions && overrides.showsCaptions ? show.invitation.shape : undefined,
    caption: captions && overrides.showsCaptions ? show.story.caption : undefined,
    captionLayout: { language, choices, scale, sides, reach },
    pointer: lesson?.pointer,
  };
  const { shownTick } = show.replay.state;
  if (shownTick !== undefined) {
    const past = snapshotFromHistory(show.history, shownTick, common);
    // An earlier river may have been of another width, and the camera must not jump for that.
    const inItsWidths = (pose: Pose): Pose => ({ ...pose, widths: pose.widths * (river.width / past.riverWidth) });
    const { from, to, ...timing } = common.cameraMove;
    return {
      ...past,
      ...common,
      cameraMove: { from: inItsWidths(from), to: inItsWidths(to), ...timing },
      labels: notices,
    };
  }

  const { hasLand } = run.model;
  const ghostLife = hasLand ? LAKE_LIFE.stillAt : PULL_LIFE;
  const { x, y, count, mark, tag } = river.channel;
  const style = { width: river.width, swell: river.swell, taper: 3 };
  const ribbon = buildRibbon({ x, y, count, mark, tag, glow: river.glow }, style, pool);
  narrow(ribbon, show.fades.level("water"));
  if (hasLand) addSurges(ribbon, river);
  if (hasLand) markNeckSides(ribbon);
  return {
    ...common,
    shownTick: tick,
    river: ribbon,
    riverWidth: river.width,
    years: landscape.years,
    flood: floods.flood && statusOf(floods.flood, landscape.scale),
    gauges: readGauges(show).map(({ id, at, waterMetres }) => ({ id, at, waterMetres })),
    chutes: river.chutes.map(({ points, opened }) =>
      buildRibbon(ribbonPath(points, 0), { width: river.width * opened ** 1.5, swell: 0, taper: 0 }),
    ),
    ghosts: river.lakes
      .filter(({ age }) => age < Math.min(ghostLife, PULL_LIFE))
      .map((lake) => ({
        ribbon: ghostRibbon(lake, river, hasLand, pool),
        opacity: strengthOf(lake),
        life: 1 - lake.age / ghostLife,
      })),
    sparks: sparkSprites(settings.show.calm ? [] : show.sparks.state.all, pool),
    ripples: show.fingers.state.ripples.map(({ at, colour, tick: began }) => ({
      at,
      colour,
      life: 1 - (tick - began) / RIPPLE_LIFE,
    })),
    structures: landscape.structures.shapes ?? NO_STRUCTURES,
    rounds: show.rounds.shapes,
    ...heldToolShapes(show),
    labels: [...(lesson?.labels?.shapes ?? []), ...show.labels.shapes, ...notices],
    rocks: {
      sprites: Float32Array.from(show.state.rocks.flatMap((rock) => [...show.camera.placeAt(rock), 1])),
      radius: settings.tuio.rock_radius,
    },
    ...comparisonShapes(show, pool),
    section: lesson?.section,
  };
}
