import { expect, test } from "vitest";
import { keepCalibrationOnPicture } from "#app/control/input/tuio/repin.ts";
import { toPicturePosition } from "#app/control/input/tuio/tracker.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { fromSquare } from "#core/geometry/homography.ts";
import { settingsWith } from "#support/settings.js";

test("a calibrated touch still lands under the finger once the picture has been pinned, and unpinned", () => {
  const onTracker = [
    [0.1, 0.12],
    [0.93, 0.08],
    [0.88, 0.9],
    [0.05, 0.95],
  ];
  const pins = [
    [0.1, 0.05],
    [0.95, 0.1],
    [0.9, 0.85],
    [0.05, 0.9],
  ];
  const settings = new SettingsStore(settingsWith({ "tuio.trackers": [{ corners: onTracker }] }));
  keepCalibrationOnPicture(
    { settings },
    { saveConsoleChange: async (name, value) => settings.apply([[name, value]]) },
    { displays: () => [{ id: 1, label: "", bounds: { x: 0, y: 0, width: 1000, height: 500 } }] },
  );
  const touchAt = (onDisplay) => toPicturePosition(settings.current.tuio.trackers[0], fromSquare(onDisplay, onTracker));
  const expected = { x: expect.closeTo(0.3, 6), y: expect.closeTo(0.8, 6) };
  settings.apply([["display.screens", [{ id: "1", corners: pins }]]]);
  expect(touchAt(fromSquare([0.3, 0.8], pins))).toEqual(expected);
  settings.apply([["display.screens", []]]);
  expect(touchAt([0.3, 0.8])).toEqual(expected);
});
