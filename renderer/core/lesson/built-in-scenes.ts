// Each built-in scene is found by running a river ahead, so that it fits the wall's shape on any runtime.
import { DEFAULTS, type Settings } from "../../../config/settings.ts";
import { IDLE_ACTOR } from "../events/actor.ts";
import { contains, distance, expand, type Point } from "../geometry/geometry.ts";
import { ticks } from "../basics/ticks.ts";
import { Show } from "../show/show.ts";
import { findNeck } from "../story/features.ts";
import { distanceToRiver } from "../models/near-river.ts";
import type { BuiltInScene, SavedScene } from "./scene.ts";

/** By this age the river has scroll bars and a lake or two. */
const GROWN_AGE = ticks(55);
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
function isClearOfEdges({ picture }: Show, point: Point): boolean {
  const [, , halfWidth, halfHeight] = picture;
  return contains(expand(picture, -Math.min(EDGE_MARGIN, halfWidth / 2, halfHeight / 2)), ...point);
}

function* runFor(show: Show, count: number): Generator<void> {
  for (let i = 1; i <= count; i++) {
    show.step();
    if (i % SEARCH_STEP === 0) yield;
  }
}

function nudgedRiver({ show, story }: Settings, aspect: number): Show {
  // The venue's own river and physics are left out, so that a lesson goes the same way everywhere.
  const settings = { ...DEFAULTS, story, show: { ...DEFAULTS.show, seed: "lesson", aspect: show.aspect } };
  const nudged = new Show(settings, aspect);
  nudged.schedulesFloods = false;
  for (const [i, along] of [0.15, 0.35, 0.55, 0.75].entries())
    nudged.apply({ type: "nudge", along, amplitude: i % 2 ? 0.02 : -0.02, spread: 24, actor: IDLE_ACTOR });
  return nudged;
}

function* ripeNeck(show: Show): SceneSearch {
  yield* runFor(show, GROWN_AGE);
  let scene = show.toScene();
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const neck = findNeck(show)?.(show.river);
    if (!neck || !isClearOfEdges(show, neck)) {
      yield* runFor(show, SEARCH_STEP);
      continue;
    }
    scene = show.toScene();
    show.takeReport();
    yield* runFor(show, NECK_CLOSES_WITHIN);
    if (show.takeReport().events.some((event) => event.type === "cutoff" && distance(event.at, neck) < 5)) break;
  }
  return scene;
}

function* townAtRisk(show: Show): SceneSearch {
  yield* runFor(show, GROWN_AGE);
  const scene = show.toScene();
  yield* runFor(show, TOWN_REACHED_WITHIN);
  const later = show.river.centerline.filter((point) => isClearOfEdges(show, point));
  show.loadScene(scene);
  const misfit = (point: Point): number => Math.abs(distanceToRiver(show.river, point) - TOWN_FROM_RIVER);
  show.structures.towns.placeGrown(later.reduce((best, point) => (misfit(point) < misfit(best) ? point : best)));
  return { ...scene, checkpoint: show.save() };
}

export function* findBuiltInScene(name: BuiltInScene, settings: Settings, aspect: number): SceneSearch {
  const show = nudgedRiver(settings, aspect);
  yield* runFor(show, ticks(1));
  if (name === "straight") return show.toScene();
  return yield* name === "ripe-neck" ? ripeNeck(show) : townAtRisk(show);
}
