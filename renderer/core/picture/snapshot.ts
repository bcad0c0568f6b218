import type { TrayItem } from "../events/events.ts";
import type { Comparison } from "../events/report.ts";
import type { Point, Rectangle } from "../geometry/geometry.ts";
import { type CameraMove, poseOf } from "../geometry/camera-move.ts";
import { Camera } from "../geometry/camera.ts";
import type { Side } from "../geometry/sides.ts";
import type { StructureShapes } from "../history/structure-shapes.ts";
import type { InvitationShape } from "../story/invitation.ts";
import type { LabelShape } from "../story/labels.ts";
import type { Caption } from "../story/story.ts";
import type { TrayButton } from "../visitors/trays.ts";
import type { FloodStatus } from "../water/keyframe.ts";
import type { Look } from "./look.ts";
import type { MapKey } from "./map-key.ts";

/** Sparks, ripples and rocks are sprites. Each has three numbers: x, y, and its remaining life from 1 to 0. */
export const SPRITE_STRIDE = 3;

/** The settings that place and size the captions and the language buttons. */
export interface CaptionLayout {
  language: string;
  choices: string[];
  scale: number;
  /** One caption faces each of these. */
  sides: Side[];
  reach: [top: number, bottom: number];
}

/** All that a view needs to draw one tick, besides the history. Lengths are in world units. */
export interface Snapshot {
  tick: number;
  /** The tick that the river and the land are shown at. During a replay it is earlier than `tick`. */
  shownTick: number;
  riverStartTick: number;
  world: Rectangle;
  look: Look;
  /** It says where the camera will be too, so that a view can have the land ready. */
  cameraMove: CameraMove;
  /** A ribbon. */
  river: Float32Array;
  riverWidth: number;
  /** From 0 for black to 1. */
  brightness: number;
  /** River years at `shownTick`. */
  years: number;
  /** Its water is in the history. */
  flood?: FloodStatus;
  /** `waterMetres` is the depth there. */
  gauges: { id: string | number; at: Point; waterMetres: number }[];
  chutes: Float32Array[];
  /** `life` falls from 1 to 0. */
  ghosts: { ribbon: Float32Array; opacity: number; life: number }[];
  sparks: Float32Array;
  /** `life` falls from 1 to 0, and `colour` is the index of a visitor's colour. */
  ripples: { at: Point; life: number; colour: number }[];
  rocks: { sprites: Float32Array; radius: number };
  structures: StructureShapes;
  /** The town that a challenge is about, and how much of its time has passed, from 0 to 1. */
  challengeTown?: { id: number; progress: number };
  trays: (TrayButton & { ready: boolean })[];
  /** The tools in visitors' hands, and what they have drawn so far. */
  heldTools: { tool: TrayItem; at: Point; side: Side; stroke: Point[] }[];
  labels: LabelShape[];
  invitation?: InvitationShape;
  /** Where a presenter is pointing. */
  pointer?: Point;
  /** The river as it would be with no earthworks, as a ribbon, and the circle in which the two are compared. */
  whatIf?: Comparison & { river: Float32Array; centre: Point; radius: number };
  caption?: Caption;
  captionLayout: CaptionLayout;
  mapKey: MapKey;
}

/** The camera of a snapshot, so many ticks later. `frame` is the whole picture, if it has another shape than the world. */
export function cameraOf({ cameraMove, world, riverWidth }: Snapshot, later = 0, frame = world): Camera {
  return new Camera(poseOf(cameraMove, later), world, riverWidth, frame);
}
