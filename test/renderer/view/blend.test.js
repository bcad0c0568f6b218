import fc from "fast-check";
import { expect, test } from "vitest";
import { layOut } from "#app/wall/displays/layout.ts";
import { withOverlap } from "../../../renderer/console/overlap.ts";
import { blendFactor } from "../../../renderer/view/projection/blend.ts";
import { settingsWith } from "#support/settings.js";

const between = (min, max) => fc.double({ min, max, noNaN: true });

/** Four projectors, two by two, with columns of different widths. */
const DISPLAYS = [0, 1080].flatMap((y) =>
  [0, 1920].map((x) => ({ label: `${x} ${y}`, bounds: { x, y, width: x ? 2560 : 1920, height: 1080 } })),
);

function screensWith(projections) {
  const listed = DISPLAYS.map(({ label }, i) => ({ label, ...projections[i] }));
  const { display } = settingsWith({ "display.mode": "span", "display.bezel": 30, "display.screens": listed });
  return layOut(display, DISPLAYS).windows.map(({ placement: { part, projection } }, i) => ({ i, part, projection }));
}

test("overlaps set from one projector give the same light everywhere on a wall of four", () => {
  const property = fc.property(
    fc.tuple(between(0.02, 0.35), between(0.02, 0.5), between(1.1, 3), between(0.001, 0.999), between(0.001, 0.999)),
    ([across, down, gamma, x, y]) => {
      const projections = DISPLAYS.map(() => ({ gamma }));
      for (const [side, width] of Object.entries({ 0: across, 1: down })) {
        const screens = screensWith(projections);
        for (const { i, projection } of withOverlap(screens, screens[3], Number(side), width))
          projections[i] = projection;
      }
      const lights = screensWith(projections).map(({ part: [left, top, right, bottom], projection: { blend } }) => {
        const [u, v] = [(x - left) / (right - left), (y - top) / (bottom - top)];
        if (Math.min(u, v) < 0 || Math.max(u, v) > 1) return 0;
        return (blendFactor(u, blend[0], blend[2], gamma) * blendFactor(v, blend[1], blend[3], gamma)) ** gamma;
      });
      expect(lights.reduce((sum, light) => sum + light)).toBeCloseTo(1, 3);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});
