// Each built-in scene is found by running a river ahead, so that it fits the wall's shape on any runtime.
import { DEFAULTS } from "#config/settings.ts";
import { ticks } from "../basics/ticks.ts";
import type { BuiltInScene } from "../commands/lesson-commands.ts";
import { contains, distance, expand, type Point } from "../geometry/geometry.ts";
import { Recorder } from "../history/recorder.ts";
import { Landscape } from "../landscape/landscape.ts";
import { distanceToRiver } from "../models/near-river.ts";
import { findNeck, follow } from "../story/features.ts";
import { nudgeRiver } from "../visitors/gestures.ts";
import { type SavedScene, sceneOf } from "./scene.ts";

/** Where bends are begun, as fractions of the river. */
const BENDS_AT = [0.15, 0.35, 0.55, 0.75];
/** By this age the river has scroll bars and a lake or two. */
const GROWN_AGE = ticks(56);
/** A search yields after this many ticks, so that the wall keeps moving meanwhile. */
const SEARCH_STEP = ticks(0.5);
/** A search for a neck settles for what it has after this many tries. */
const MAX_TRIES = 200;
/** A ripe neck closes within the first, and a town at risk is reached within the second. */
const NECK_CLOSES_WITHIN = ticks(8);
const TOWN_REACHED_WITHIN = ticks(15);
/** In widths. It leaves room for a levee. */
const TOWN_FROM_RIVER = 3.5;
/** In world units. */
const EDGE_MARGIN = 9;

type SceneSearch = Generator<void, SavedScene>;

/** The margin shrinks on a screen that shows only a narrow strip of the world. */
function isClearOfEdges({ picture }: Landscape, point: Point): boolean {
  const [, , halfWidth, halfHeight] = picture;
  return contains(expand(picture, -Math.min(EDGE_MARGIN, halfWidth / 2, halfHeight / 2)), ...point);
}

/** A river with the default physics, so that a lesson goes the same way at every venue. */
class LessonRiver {
  readonly landscape: Landscape;
  /** Where each was, since this was last emptied. */
  cutoffs: Point[] = [];
  readonly #recorder = new Recorder();

  constructor({ settings: { show, story }, screenAspect }: Landscape) {
    const settings = { ...DEFAULTS, story, show: { ...DEFAULTS.show, seed: "lesson", aspect: show.aspect } };
    this.landscape = new Landscape(settings, screenAspect, 0, {
      onRecord: (record) => this.#recorder.add(record),
      onEvent: (event) => event.type === "cutoff" && this.cutoffs.push(event.at),
    });
    this.landscape.startRiver(settings.show.seed);
  }

  *runFor(count: number): Generator<void> {
    for (let i = 1; i <= count; i++) {
      this.landscape.step({ speed: 1, schedulesFloods: false, rocks: [] });
      this.#recorder.endTick(this.landscape, 0);
      if (i % SEARCH_STEP === 0) yield;
    }
  }

  toScene(): SavedScene {
    return sceneOf(this.landscape, this.#recorder.history);
  }
}

/** Its banks have soft patches, which cannot be seen, so a class can be asked whether it will stay straight. */
function* straight(river: LessonRiver): SceneSearch {
  yield* river.runFor(ticks(1));
  const { world, river: meander } = river.landscape;
  for (const [i, along] of BENDS_AT.entries()) {
    const [x, y] = world.onAxis((along - 0.5) * world.length);
    const aside = i % 2 ? 3 : -3;
    meander.soften(world.portrait ? [x + aside, y] : [x, y + aside], 3, 0.8);
  }
  return river.toScene();
}

function* ripeNeck(river: LessonRiver): SceneSearch {
  const { landscape } = river;
  let scene = river.toScene();
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const feature = findNeck({ landscape });
    const neck = feature && follow(feature, landscape.river);
    if (!neck || !isClearOfEdges(landscape, neck)) {
      yield* river.runFor(SEARCH_STEP);
      continue;
    }
    scene = river.toScene();
    river.cutoffs = [];
    yield* river.runFor(NECK_CLOSES_WITHIN);
    if (river.cutoffs.some((at) => distance(at, neck) < 5)) break;
  }
  return scene;
}

function* townAtRisk(river: LessonRiver): SceneSearch {
  const { landscape } = river;
  const scene = river.toScene();
  yield* river.runFor(TOWN_REACHED_WITHIN);
  const later = landscape.river.centerline.filter((point) => isClearOfEdges(landscape, point));
  landscape.restore(scene.landscape);
  const misfit = (point: Point): number => Math.abs(distanceToRiver(landscape.river, point) - TOWN_FROM_RIVER);
  landscape.structures.towns.placeGrown(later.reduce((best, point) => (misfit(point) < misfit(best) ? point : best)));
  return { ...scene, landscape: landscape.save() };
}

/** Only the shape and the story's words are taken from the wall's own landscape. */
export function* findBuiltInScene(name: BuiltInScene, onWall: Landscape): SceneSearch {
  const river = new LessonRiver(onWall);
  if (name === "straight") return yield* straight(river);
  for (const [i, along] of BENDS_AT.entries())
    nudgeRiver(river.landscape, { along, amplitude: i % 2 ? 0.02 : -0.02, spread: 24 });
  yield* river.runFor(GROWN_AGE);
  return yield* name === "ripe-neck" ? ripeNeck(river) : townAtRisk(river);
}
