import type { LookName } from "#config/look-colours.ts";
import { ticks } from "../basics/ticks.ts";
import type { EventBody } from "../events/events.ts";
import { contains, distance, pointBetween } from "../geometry/geometry.ts";
import { lengthOf } from "../geometry/polyline.ts";
import { Camera, overview, type Pose } from "../geometry/camera.ts";
import { World } from "../geometry/world.ts";
import { type ChannelRecord, dequantise, pointsOfRecord } from "../history/lines.ts";
import type { HistoryRecord } from "../history/records.ts";
import { measureCourse } from "./course.ts";
import type { SoundFrame } from "./sound-frame.ts";

type Cutoff = Extract<EventBody, { type: "cutoff" }>;

/**
 * A time-lapse shows several cutoffs a second, which is too many to hear. One sounds if its length, in widths, times the
 * seconds since the last one is at least this. So the largest are heard.
 */
const CUTOFF_THRESHOLD = 180;
const MIN_CUTOFF_GAP = 2;
/** The water of a time-lapse runs a little faster. */
const TIME_LAPSE_PACE = 1.3;

/** A loop's two ends meet at its neck. The lake that a replaced river leaves has no neck, and is not a cutoff. */
function cutoffOf(lake: ChannelRecord, camera: Camera): Cutoff | undefined {
  const world = new World(lake.aspect);
  const loop = pointsOfRecord(lake);
  const ends = [loop[0], loop[loop.length - 1]] as const;
  const at = pointBetween(...ends, 0.5);
  if (!contains(world.bounds, ...at) || distance(...ends) > world.length / 2) return undefined;
  const length = lengthOf(loop) / lake.width;
  return { type: "cutoff", ...camera.positionOf(at), at, loop: [], length, visitor: false, colour: 0 };
}

/** Makes the frames of a film's or a replay's sound from records. Their ticks count the listener's time. */
export class TimeLapseFrames {
  #lastCutoffSeconds = -MIN_CUTOFF_GAP / 2;

  /** `scar` is the river that is shown, `flood` the level of its flood, and `records` are those since the frame before. */
  next(
    look: LookName,
    seconds: number,
    scar: ChannelRecord,
    records: readonly HistoryRecord[],
    flood = 0,
    pose?: Pose,
  ): SoundFrame {
    const world = new World(scar.aspect);
    const camera = new Camera(pose ?? overview(world.bounds, scar.width), world.bounds, scar.width);
    const gap = seconds - this.#lastCutoffSeconds;
    const cutoff = records
      .flatMap((record) => (record.kind === "lake" && cutoffOf(record, camera)) || [])
      .find(({ length }) => gap >= MIN_CUTOFF_GAP && length * gap >= CUTOFF_THRESHOLD);
    if (cutoff) this.#lastCutoffSeconds = seconds;
    return {
      tick: ticks(seconds),
      paused: false,
      look,
      events: cutoff ? [cutoff] : [],
      picture: world.bounds,
      course: measureCourse(dequantise(scar.points), world, camera),
      pace: TIME_LAPSE_PACE,
      flood,
      neck: { x: 0.5, closeness: 0 },
      grips: [],
      rocks: [],
    };
  }
}
