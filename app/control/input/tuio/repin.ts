import { isDeepStrictEqual } from "node:util";
import type { SettingsFiles } from "#app/data/settings/settings-files.ts";
import type { Services } from "#app/system/services.ts";
import type { Desktop } from "#app/wall/displays/desktop.ts";
import { layOut } from "#app/wall/displays/layout.ts";
import type { TrackerSettings } from "#config/controller-schemas.ts";
import { PLAIN_PROJECTION } from "#config/screen-schema.ts";
import { clamp, norm, type Point, type Rectangle } from "#core/geometry/geometry.ts";
import { fromSquare, toSquare, UNIT_SQUARE } from "#core/geometry/homography.ts";
import { fractionsOf, pointAt } from "#core/geometry/world.ts";

/** One display's part of the picture, and where that part's corners are pinned. */
interface PinnedPart {
  part: Rectangle;
  corners: readonly Point[];
}

function distanceTo([left, top, right, bottom]: Rectangle, [x, y]: Point): number {
  return norm(x - clamp(x, left, right), y - clamp(y, top, bottom));
}

function fractionsIn(rectangle: Rectangle, point: Point): Point {
  const { x, y } = fractionsOf(rectangle, point);
  return [x, y];
}

/** A tracker's calibration after the picture has moved under it. Both lists have the same displays in the same order. */
function afterRepinning(tracker: TrackerSettings, before: PinnedPart[], after: PinnedPart[]): TrackerSettings {
  const { area, corners } = tracker;
  if (!corners) return tracker;
  const moved = UNIT_SQUARE.map(([u, v]) => {
    const point = pointAt(area, u, v);
    const distances = after.map(({ part }) => distanceTo(part, point));
    const i = distances.indexOf(Math.min(...distances));
    const onDisplay = fromSquare(fractionsIn(after[i].part, point), after[i].corners);
    const shownThereBefore = pointAt(before[i].part, ...toSquare(onDisplay, before[i].corners));
    return fromSquare(fractionsIn(area, shownThereBefore), corners);
  });
  return { ...tracker, corners: moved };
}

/** A tracker is calibrated against the picture. So when a picture's corners or overlaps change, its calibration follows. */
export function keepCalibrationOnPicture({ settings }: Services, settingsFiles: SettingsFiles, desktop: Desktop): void {
  let previous = settings.current;
  settings.onChange(() => {
    const [old, { display, tuio }] = [previous, (previous = settings.current)];
    const isCalibrated =
      tuio.trackers.some(({ corners }) => corners) && isDeepStrictEqual(tuio.trackers, old.tuio.trackers);
    if (!isCalibrated || display.mode !== old.display.mode || display === old.display) return;
    const displays = desktop.displays();
    const layouts = [old.display, display].map((wanted) => layOut(wanted, displays).windows);
    const [before, after] = layouts.map((windows) =>
      windows.map(({ placement: { part, projection = PLAIN_PROJECTION } }) => ({ part, corners: projection.corners })),
    );
    const [oldIds, ids] = layouts.map((windows) => windows.map((window) => window.display.id));
    if (isDeepStrictEqual(before, after) || !isDeepStrictEqual(oldIds, ids)) return;
    const trackers = tuio.trackers.map((tracker) => afterRepinning(tracker, before, after));
    // A failure to save is listed as a problem.
    settingsFiles.saveConsoleChange("tuio.trackers", trackers).catch(() => {});
  });
}
