import type { TrayItem } from "../events/events.ts";
import type { Comparison, CrossSection } from "../events/report.ts";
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
import type { RoundShape } from "../challenges/rounds.ts";
import type { Plan } from "../landscape/earthwork-plan.ts";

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

/** A tool in a visitor's hand. */
export interface HeldTool {
  tool: TrayItem;
  at: Point;
  side: Side;
  /** What it would build. */
  plan?: Plan;
  /** For a town: the index of its flood zone, and how fast it would grow, from 0 to 1. */
  site?: { zone: number; growth: number };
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
  rounds: RoundShape[];
  /** A button is `waiting` while it would do nothing, and `chosen` while its tool waits for a touch or its flood is due. */
  trays: (TrayButton & { state: "ready" | "waiting" | "chosen" })[];
  heldTools: HeldTool[];
  /** While a town is being placed: see water/flood-zones.ts. `bounds` are those of the ground's grid. */
  floodZones?: { levels: number[][]; bounds: Rectangle };
  labels: LabelShape[];
  invitation?: InvitationShape;
  /** Where a presenter is pointing. */
  pointer?: Point;
  /** Ribbons of the river as it would be without some earthworks. */
  unbuiltRivers: Float32Array[];
  /** A lesson's, with the circle in which the two are compared. */
  comparison?: Comparison & { centre: Point; radius: number };
  section?: CrossSection;
  caption?: Caption;
  captionLayout: CaptionLayout;
  mapKey: MapKey;
}

/** The camera of a snapshot, so many ticks later. `frame` is the whole picture, if it has another shape than the world. */
export function cameraOf({ cameraMove, world, riverWidth }: Snapshot, later = 0, frame = world): Camera {
  return new Camera(poseOf(cameraMove, later), world, riverWidth, frame);
}
