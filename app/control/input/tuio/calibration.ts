import type { SettingsFiles } from "#app/data/settings/settings-files.ts";
import type { Services } from "#app/system/services.ts";
import { delay } from "#app/system/time/clock.ts";
import type { StaffOverlays } from "#app/wall/displays/staff-overlays.ts";
import { type TrackerSettings, tuioTracker } from "#config/controller-schemas.ts";
import { UserError } from "#config/user-error.ts";
import { norm, type Point } from "#core/geometry/geometry.ts";
import { fromSquare, UNIT_SQUARE } from "#core/geometry/homography.ts";
import { pointAt } from "#core/geometry/world.ts";
import type { NetworkInputs } from "../network-inputs.ts";
import { matchesTracker } from "./tuio-trackers.ts";

/** Targets are this far in from the corners, so that a finger can reach them. */
const TARGET_INSET = 0.1;
const TOUCH_TIMEOUT_MS = 60_000;
const POLL_INTERVAL_MS = 50;
/** A touch this near the previous one is a bounce, not the next target. */
const MIN_TARGET_DISTANCE = 0.05;

/** Calibrates a TUIO tracker. It shows four targets in turn, and finds the tracker's `corners` from the four touches. */
export class Calibration {
  /** The target on screen, from 1 to 4. */
  step: number | null = null;
  #cancelled = false;

  constructor(
    private readonly services: Services,
    private readonly settingsFiles: SettingsFiles,
    private readonly inputs: NetworkInputs,
    private readonly overlays: StaffOverlays,
  ) {}

  /** `index` is into `tuio.trackers`. With none listed, 0 calibrates whichever tracker is touched. */
  async run(index: number): Promise<void> {
    const listed = this.services.settings.current.tuio.trackers;
    const trackers = listed.length > 0 ? listed : [tuioTracker.parse({})];
    if (!trackers[index]) throw new UserError("There is no such tracker.");
    if (this.step !== null) throw new UserError("A calibration is already running.");
    this.#cancelled = false;
    try {
      const calibrated = { ...trackers[index], corners: await this.#measureCorners(trackers[index]) };
      if (!tuioTracker.safeParse(calibrated).success)
        throw new UserError("Those four touches do not make a rectangle, so nothing has changed. Try again.");
      await this.settingsFiles.saveConsoleChange("tuio.trackers", trackers.with(index, calibrated));
    } finally {
      this.overlays.calibrationTarget = undefined;
      this.step = null;
    }
  }

  cancel(): void {
    this.#cancelled = true;
  }

  async #measureCorners(tracker: TrackerSettings): Promise<Point[]> {
    const targetSpan = 1 - 2 * TARGET_INSET;
    const touches: Point[] = [];
    for (const [i, [u, v]] of UNIT_SQUARE.entries()) {
      const [x, y] = pointAt(tracker.area, TARGET_INSET + u * targetSpan, TARGET_INSET + v * targetSpan);
      this.overlays.calibrationTarget = { x, y };
      this.step = i + 1;
      touches.push(await this.#nextTouch(tracker, touches.at(-1)));
    }
    // The targets were inset, so the true corners lie outside the square that the touches make.
    const outward = (side: number): number => (side - TARGET_INSET) / targetSpan;
    return UNIT_SQUARE.map(([u, v]) => fromSquare([outward(u), outward(v)], touches));
  }

  async #nextTouch(settings: TrackerSettings, previous: Point | undefined): Promise<Point> {
    const { services, inputs } = this;
    for (const { tracker } of inputs.trackers.byKey.values()) tracker.lastLanding = undefined;
    for (let waited = 0; waited < TOUCH_TIMEOUT_MS; waited += POLL_INTERVAL_MS) {
      await delay(services.clock, POLL_INTERVAL_MS);
      if (this.#cancelled) throw new UserError("The calibration was cancelled, so nothing has changed.");
      for (const { identity, tracker } of inputs.trackers.byKey.values()) {
        const touch = tracker.lastLanding;
        if (!touch || !matchesTracker(settings, identity)) continue;
        if (!previous || norm(touch[0] - previous[0], touch[1] - previous[1]) > MIN_TARGET_DISTANCE) return touch;
      }
    }
    throw new UserError(
      "No touch came from that tracker for a minute, so nothing has changed. Check that it is sending.",
    );
  }
}
