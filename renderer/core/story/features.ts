// Finds the parts of the river that labels name, and follows them as they move. Distances are in widths.
import { z } from "zod";
import type { FeatureName } from "#config/story.ts";
import { pointSchema } from "../basics/state-schemas.ts";
import type { Camera } from "../geometry/camera.ts";
import { clamp, contains, distance, expand, type Point, pointBetween } from "../geometry/geometry.ts";
import { pointsOfRecord } from "../history/lines.ts";
import type { LandscapeContext } from "../landscape/context.ts";
import { distanceToRiver } from "../models/near-river.ts";
import type { Channel } from "../river/channel.ts";
import { LAKE_LIFE } from "../river/lake-life.ts";
import type { Meander } from "../river/meander.ts";
import { findShortCuts } from "../river/short-cuts.ts";
import { NARROW_NECK } from "../visitors/gestures.ts";
import type { ShowContext } from "../visitors/show-context.ts";

export const featureSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["place", "neck"]), at: pointSchema }),
  /** It has gone once the river is nearer than `clearance`. */
  z.object({ kind: z.literal("lake"), at: pointSchema, clearance: z.number() }),
  /** `at` is on the centreline, `turn` is the sign of the bend's turn, and `offset` is toward its outside. */
  z.object({ kind: z.literal("bend"), at: pointSchema, turn: z.number(), offset: z.number() }),
]);
export type Feature = z.output<typeof featureSchema>;

/** With no camera, the river is seen whole. */
interface Surroundings {
  landscape: Pick<LandscapeContext, "river" | "picture">;
  camera?: Camera;
}

/** `margin` is in the picture's units. What lies beyond the world, or far off in the haze, does not count. */
function isInView({ landscape: { picture }, camera }: Surroundings, point: Point, margin: number): boolean {
  if (!camera) return contains(expand(picture, -margin), ...point);
  return (
    contains(camera.world, ...point) && camera.depthOf(...point) < MAX_DEPTH && camera.shows(point, picture, margin)
  );
}

const MAX_DEPTH = 3;
/** In the picture's units. Features nearer to the picture's edge are skipped, so that their labels have room. */
const EDGE_MARGIN = 8;
/** A bank cannot move this far in a tick, unless its bend has been cut off. */
const MAX_JUMP = 1;
/** The turn is measured over this distance to each side. */
const TURN_SPAN = 3;
/** In radians. A bend is chosen near the first, and has gone below the second. */
const CLEAR_TURN = 1;
const LEAST_TURN = 0.25;
/** A bend whose loop has a neck this close to closing is about to go. */
const MAX_GLOW = 0.05;
const SAFE_FROM_NECK = 22;
/** In points. */
const NECK_SEARCH_STEP = 4;
/** A younger river has almost no scroll bars. */
const YEARS_FOR_SCROLL_BARS = 200;

/** In radians. Positive where the outside of the bend is to the left of the flow. */
function turnAt(channel: Channel, width: number, index: number): number {
  const span = Math.round((TURN_SPAN * width) / channel.spacing);
  const [beforeX, beforeY] = channel.normal(Math.max(index - span, 0));
  const [afterX, afterY] = channel.normal(Math.min(index + span, channel.count - 1));
  return Math.atan2(beforeX * afterY - beforeY * afterX, beforeX * afterX + beforeY * afterY) / 2;
}

/** A place beside a clear bend that should last a while: outside it if `offset` is positive, and otherwise inside. */
function findBendSide(surroundings: Surroundings, offset: number): Feature | undefined {
  const { channel, width, glow } = surroundings.landscape.river;
  const safeSpan = Math.round((SAFE_FROM_NECK * width) / channel.spacing);
  let best: { index: number; score: number } | undefined;
  for (let index = 0; index < channel.count; index += 2) {
    if (!isInView(surroundings, channel.point(index), EDGE_MARGIN)) continue;
    const turn = Math.abs(turnAt(channel, width, index));
    const isNearNeck = glow.subarray(Math.max(0, index - safeSpan), index + safeSpan).some((value) => value > MAX_GLOW);
    const score = Math.min(turn, CLEAR_TURN) * (isNearNeck ? 0.5 : 1);
    if (turn > 2 * LEAST_TURN && score > (best?.score ?? 0)) best = { index, score };
  }
  return (
    best && { kind: "bend", at: channel.point(best.index), turn: Math.sign(turnAt(channel, width, best.index)), offset }
  );
}

function followBend(bend: Feature & { kind: "bend" }, { channel, width }: Meander): Point | undefined {
  const { at, turn, offset } = bend;
  const index = channel.closestTo(...at);
  const [x, y] = channel.point(index);
  if (distance(at, [x, y]) > MAX_JUMP * width || turn * turnAt(channel, width, index) < LEAST_TURN) return undefined;
  const [leftX, leftY] = channel.normal(index);
  // Only the sideways part of the move is followed, so that the label does not hop from point to point.
  const moved = (x - at[0]) * leftX + (y - at[1]) * leftY;
  bend.at = [at[0] + moved * leftX, at[1] + moved * leftY];
  return [bend.at[0] + turn * offset * width * leftX, bend.at[1] + turn * offset * width * leftY];
}

function necksAt({ channel, width }: Meander, at: Point): Point[] {
  return findShortCuts(channel, width, at, { ...NARROW_NECK, radius: 2.5 }).map(({ middle }) => middle);
}

/** A neck that a stroke could cut, and that will not close by itself too soon. */
export function findNeck(surroundings: Surroundings): Feature | undefined {
  const { river } = surroundings.landscape;
  const { channel, glow } = river;
  const isCuttable = (neck: Point): boolean => distanceToRiver(river, neck) >= 1.3;
  let middle: Point | undefined;
  for (let i = 0; i < channel.count && !middle; i += NECK_SEARCH_STEP)
    if (glow[i] > 0.15 && isInView(surroundings, channel.point(i), EDGE_MARGIN / 2))
      middle = necksAt(river, channel.point(i)).find(isCuttable);
  return middle && { kind: "neck", at: middle };
}

/** The part of a new lake that is in view and furthest from the river. */
export function lakeFeature(surroundings: Surroundings, loop: readonly Point[]): Feature {
  const { river } = surroundings.landscape;
  const inView = loop.filter((point) => isInView(surroundings, point, 1));
  const distances = inView.map((point) => distanceToRiver(river, point));
  const furthest = Math.max(...distances);
  const at = inView[distances.indexOf(furthest)] ?? loop[0];
  return { kind: "lake", at, clearance: clamp(furthest / 2, 0, 0.5) };
}

/** The newest lake that is in view, and still holds water. */
function findLake(show: ShowContext): Feature | undefined {
  const lakes = show.history.linesBetween(show.tick - LAKE_LIFE.dryAt / 2).filter(({ kind }) => kind === "lake");
  const loop = lakes
    .map(pointsOfRecord)
    .findLast((points) => [points[0], points.at(-1)!].every((end) => isInView(show, end, EDGE_MARGIN / 2)));
  return loop && lakeFeature(show, loop);
}

export const FEATURE_FINDERS: Record<FeatureName, (show: ShowContext) => Feature | undefined> = {
  "cut-bank": (show) => findBendSide(show, 0.6),
  "point-bar": (show) => findBendSide(show, -0.8),
  neck: findNeck,
  "oxbow-lake": findLake,
  "scroll-bars": (show) =>
    show.landscape.run.model.hasLand && show.landscape.years > YEARS_FOR_SCROLL_BARS
      ? findBendSide(show, -2.6)
      : undefined,
};

/** Call on every tick. Moves a feature with the river, and returns where it is now, or undefined once it has gone. */
export function follow(feature: Feature, river: Meander): Point | undefined {
  const { kind, at } = feature;
  if (kind === "place") return at;
  if (kind === "lake") return distanceToRiver(river, at) < feature.clearance ? undefined : at;
  if (kind === "bend") return followBend(feature, river);
  const [nearest] = necksAt(river, at);
  return nearest && (feature.at = pointBetween(at, nearest, 0.1));
}
