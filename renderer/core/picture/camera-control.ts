import { z } from "zod";
import { count } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import { anyPoseSchema, type CameraMove, poseOf } from "../geometry/camera-move.ts";
import { Camera, overview, type Pose } from "../geometry/camera.ts";
import { allowedPose, restingPose, restingZoom } from "./allowed-pose.ts";
import type { ShowContext } from "../visitors/show-context.ts";
import type { CameraStatus } from "../events/report.ts";

/** A move that a finger has stopped takes at least this long to finish. */
const MIN_RESUMED_LENGTH = ticks(1.5);

/** A pose that is left out is the resting one, which follows the river's size. */
export const cameraControlSchema = z.object({
  from: anyPoseSchema.optional(),
  to: anyPoseSchema.optional(),
  age: count,
  length: count,
  /** While this is true, the camera stays at `from`. */
  waits: z.boolean().default(false),
});

/** Moves the show's camera where it is sent. It keeps moving during a pause, and never moves under a finger. */
export class CameraControl {
  state = cameraControlSchema.parse({});

  constructor(
    private readonly show: Pick<ShowContext, "settings" | "landscape" | "river">,
    private readonly isTouched: () => boolean,
  ) {}

  get move(): CameraMove {
    const { from, to, age, length, waits } = this.state;
    return { from: this.#allowed(from), to: this.#allowed(waits ? from : to), age, length: waits ? 0 : length };
  }

  get camera(): Camera {
    return new Camera(poseOf(this.move), this.show.landscape.world.bounds, this.show.river.width);
  }

  get status(): CameraStatus {
    const world = this.show.landscape.world.bounds;
    return { pose: this.#allowed(this.state.to), world, wholeWidths: overview(world, this.show.river.width).widths };
  }

  /** With no pose, it goes back to the whole river. A calm show cuts, and its views cross-fade. */
  goTo(to: Pose | undefined, seconds = 0): void {
    const length = this.show.settings.show.calm ? 0 : ticks(seconds);
    this.state = { from: this.#place, to, age: 0, length, waits: this.isTouched() };
  }

  step(): void {
    const { to, age, length, waits } = this.state;
    if (!this.isTouched()) Object.assign(this.state, { waits: false, age: Math.min(age + 1, length) });
    else if (!waits && age < length)
      this.state = { from: this.#place, to, age: 0, length: Math.max(length - age, MIN_RESUMED_LENGTH), waits: true };
  }

  #allowed(pose: Pose | undefined): Pose {
    const { settings, landscape, river } = this.show;
    const { bounds } = landscape.world;
    const wanted = pose ?? restingPose(bounds, river.width, restingZoom(settings));
    return allowedPose(wanted, settings.show.preset, bounds, river.width);
  }

  get #place(): Pose | undefined {
    const { from, to, age, length, waits } = this.state;
    return waits ? from : age >= length ? to : poseOf(this.move);
  }
}
