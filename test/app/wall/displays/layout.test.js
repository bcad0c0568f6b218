import { expect, test } from "vitest";
import { layOut } from "#app/wall/displays/layout.ts";
import { settingsWith } from "#support/settings.js";

const display = (x, { id = 7, label = "", y = 0, width = 1000, height = 500 } = {}) => ({
  id,
  label,
  bounds: { x, y, width, height },
});
const laid = (displays, mode, screens = [], bezel = 0) =>
  layOut(settingsWith({ "display.mode": mode, "display.screens": screens, "display.bezel": bezel }).display, displays);
const parts = ({ windows }) => windows.map(({ placement }) => placement.part);

test("a span leaves a gap at each bezel, and puts the words on one display", () => {
  const { windows } = laid([display(0), display(2000), display(1000)], "span", [], 500);
  expect(parts({ windows })).toEqual([
    [0, 0, 0.25, 1],
    [0.75, 0, 1, 1],
    [0.375, 0, 0.625, 1],
  ]);
  expect(windows.map(({ placement }) => [placement.aspect, placement.showsText])).toEqual([
    [8, false],
    [8, false],
    [8, true],
  ]);
});

test("displays on their sides, and of mixed sizes, each get their true share", () => {
  const turned = laid([display(0), display(1000)], "span", [
    { at: "1000x500+0+0", rotate: 90 },
    { at: "1000x500+1000+0", rotate: 270 },
  ]);
  expect([turned.windows[0].placement.aspect, parts(turned)]).toEqual([
    1,
    [
      [0, 0, 0.5, 1],
      [0.5, 0, 1, 1],
    ],
  ]);
  const measured = [
    { label: "Big", area: [0, 0, 1500, 1000] },
    { label: "small", area: [1600, 250, 400, 250] },
  ];
  expect(parts(laid([display(0, { label: "Small" }), display(1000, { label: "big" })], "span", measured))).toEqual([
    [0, 0, 0.75, 1],
    [0.8, 0.25, 1, 0.5],
  ]);
});

test.each([
  ["ids that have changed and collide", [display(1000), display(0)], [0, 1000]],
  ["a label, when its neighbour is off and it has moved up", [display(0, { label: "East" })], [undefined, 0]],
  ["position, at a new resolution", [display(0), display(1000, { width: 800 }), display(1800)], [0, 1000]],
  ["size, when nothing else is left", [display(0), display(1100, { width: 800 }), display(1900)], [0, 1900]],
])("screens are found in spite of, or by, %s", (_, displays, places) => {
  const { windows, missing } = laid(displays, "span", [
    { at: "1000x500+0+0", id: 1 },
    { at: "1000 x 500 + 1000 + 0", id: 7, label: "East" },
  ]);
  expect([0, 0.5].map((left) => windows.find(({ placement }) => placement.part[0] === left)?.display.bounds.x)).toEqual(
    places,
  );
  expect(missing.length).toBe(places.filter((place) => place === undefined).length);
});

test("settings that match no display still light one, and no display is no window", () => {
  expect(laid([display(0), display(1000)], "single", [{ label: "Gone" }])).toMatchObject({
    windows: [{ display: display(0) }],
    missing: ["Gone"],
  });
  for (const mode of ["single", "span", "mirror"]) expect(laid([], mode).windows).toEqual([]);
});
