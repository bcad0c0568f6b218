// Banks, bars, floods, plants and ancient channels, read from the pixels.
import { afterAll, beforeAll, expect, test } from "vitest";
import { RIBBON_STRIDE } from "#core/models/ribbon.ts";
import { openStudio } from "#support/browser.js";
import { luminance, Picture } from "#support/pixels.js";
import { mean } from "#support/shapes.js";

let browser;
beforeAll(async () => {
  browser = await openStudio();
  await browser.page.evaluate(() => {
    window.simulation = studio.begin({ "show.seed": "b", "show.replay_minutes": 0, "river.flood_minutes": 0 });
    for (let i = 0; i < 240 * 60; i++) simulation.step();
  });
});
afterAll(() => browser.close());

const picture = (png) => new Picture(Buffer.from(png, "base64"));
const PIXELS_PER_UNIT = 12.8;
const colourAt = (shot, [x, y]) => shot.at(640 + PIXELS_PER_UNIT * x, 360 + PIXELS_PER_UNIT * y);

/** The grown river in a look, and a function of the side and the distance for each point that is well inside a bend. */
async function grownRiver(look, { settings = {}, snapshot = {} } = {}) {
  const [png, ribbon] = await browser.page.evaluate(
    ([name, changes, overrides]) => {
      const { show } = simulation;
      const taken = { ...studio.takeSnapshot(show), look: studio.plainLook(name, changes), ...overrides };
      return [studio.paint(taken, { width: 1280, height: 720, history: show.history }), [...taken.river]];
    },
    [look, settings, snapshot],
  );
  const bends = [];
  for (let i = RIBBON_STRIDE; i < ribbon.length - RIBBON_STRIDE; i += RIBBON_STRIDE) {
    const [x, y, halfWidth, curvature, glow, , bend] = ribbon.slice(i);
    const [dx, dy] = [0, 1].map((axis) => ribbon[i + RIBBON_STRIDE + axis] - ribbon[i - RIBBON_STRIDE + axis]);
    if (Math.abs(x) > 46 || glow > 0.3 || Math.abs(bend) < 0.25 || bend * curvature <= 0) continue;
    // The centre of the bend is found from the points themselves, not from the sign that the shaders use.
    const [before, after] = [ribbon.slice(i - RIBBON_STRIDE), ribbon.slice(i + RIBBON_STRIDE)];
    const inward = Math.sign((before[0] + after[0] - 2 * x) * dy - (before[1] + after[1] - 2 * y) * dx);
    bends.push((side, pastBank) => {
      const offset = ((side === "inner" ? inward : -inward) * (halfWidth + pastBank)) / Math.hypot(dx, dy);
      return [x + offset * dy, y - offset * dx];
    });
  }
  expect(bends.length).toBeGreaterThan(40);
  return { shot: picture(png), bends };
}

test.each(["night", "survey", "lidar", "aerial"])("in %s, sand lies on the inner bank only", async (look) => {
  const { shot, bends } = await grownRiver(look, { settings: { [`${look}.sand`]: "#ff00ff" } });
  const isSand = ([red, green, blue]) => Math.min(red, blue) - green > 40;
  const share = (side) => mean(bends.map((at) => Number(isSand(colourAt(shot, at(side, 0.2))))));
  expect(share("inner")).toBeGreaterThan(0.85);
  expect(share("outer")).toBeLessThan(0.05);
});

test("in aerial, the land darkens with age from the sand to the old forest", async () => {
  const { shot, bends } = await grownRiver("aerial");
  const brightness = (side, pastBank) => mean(bends.map((at) => luminance(colourAt(shot, at(side, pastBank)))));
  const fromBar = [
    brightness("inner", 0.2),
    brightness("inner", 1.3),
    brightness("inner", 2.6),
    brightness("outer", 1),
  ];
  expect(fromBar).toEqual(fromBar.toSorted((a, b) => b - a));
  expect(fromBar[0] / fromBar[3]).toBeGreaterThan(8);
});

test("farmland has fields, but none on land that the river has just left", async () => {
  const settings = { "look.climate": "farmland", "farmland.crop": "#ff0000", "farmland.soil": "#ff0000" };
  const { shot, bends } = await grownRiver("aerial", { settings });
  const isField = ([red, green]) => red > 1.6 * green;
  expect(shot.where(isField).length / (1280 * 720)).toBeGreaterThan(0.1);
  expect(mean(bends.map((at) => Number(isField(colourAt(shot, at("inner", 1.2))))))).toBeLessThan(0.03);
});

test("the land never pops as its strips are refreshed", async () => {
  const steps = await browser.page.evaluate(() => {
    const { show } = simulation;
    const screen = studio.openScreen(480, 270);
    const context = new OffscreenCanvas(480, 270).getContext("2d", { willReadFrequently: true });
    const frame = () => {
      simulation.step();
      const snapshot = { ...studio.takeSnapshot(show), look: studio.plainLook("aerial") };
      const land = { ...snapshot, river: new Float32Array(), ghosts: [], chutes: [] };
      context.drawImage(screen(land, show.history, 1000 * show.tick), 0, 0);
      return context.getImageData(0, 0, 480, 270).data;
    };
    for (let i = 0; i < 60; i++) frame();
    const frames = Array.from({ length: 90 }, frame);
    const largestChange = (one, other) => one.reduce((most, value, i) => Math.max(most, Math.abs(value - other[i])), 0);
    return {
      perFrame: Math.max(...frames.slice(1).map((next, i) => largestChange(frames[i], next))),
      inAll: largestChange(frames[0], frames.at(-1)),
    };
  });
  expect(steps.inAll).toBeGreaterThan(100);
  expect(steps.perFrame).toBeLessThan(10);
});

// `lidar` shows only the hollows that the ground still has.
test.each(["night", "survey", "aerial"])("in %s, ancient channels show where the land is old", async (look) => {
  const [bare, ancient] = (
    await browser.page.evaluate((name) => {
      const { records, occupancy } = simulation.show.history;
      const tick = 60 * 86_400;
      return [[], records.filter(({ kind }) => kind === "lake")].map((relics) => {
        const history = new studio.RecentHistory({ occupancy: structuredClone(occupancy), records: [], relics });
        const snapshot = { ...studio.takeSnapshot(simulation.show), look: studio.plainLook(name) };
        return studio.paint({ ...snapshot, tick, shownTick: tick }, { width: 480, height: 270, history });
      });
    }, look)
  ).map(picture);
  const changed = ancient.where((colour, x, y) => Math.abs(colour[1] - bare.at(x, y)[1]) > 5);
  expect(changed.length / (480 * 270)).toBeGreaterThan(0.03);
});

test.each(["night", "survey", "lidar", "aerial"])("in %s, every frame has its land", async (look) => {
  const corners = await browser.page.evaluate(async (name) => {
    const screen = studio.openScreen(160, 90);
    const context = new OffscreenCanvas(160, 90).getContext("2d", { willReadFrequently: true });
    const colours = { [`${name}.ground`]: "#808080", [`${name}.land`]: "#808080" };
    const history = new studio.RecentHistory();
    const found = [];
    for (let frame = 0; frame < 9; frame++) {
      simulation.step();
      const snapshot = { ...studio.takeSnapshot(simulation.show), look: studio.plainLook(name, colours) };
      const canvas = screen(snapshot, history, 0);
      document.body.append(canvas);
      context.drawImage(canvas, 0, 0);
      found.push(context.getImageData(80, 5, 1, 1).data[1]);
      // The browser may clear a canvas only once it has shown it.
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20)));
    }
    return found;
  }, look);
  expect(Math.min(...corners)).toBeGreaterThan(30);
});
