import { afterAll, beforeAll, expect, test } from "vitest";
import { openStudio } from "#support/browser.js";
import { amber, cyan, pale, Picture } from "#support/pixels.js";
import { mean, trace } from "#support/shapes.js";

let browser;
beforeAll(async () => (browser = await openStudio()));
afterAll(() => browser.close());

const painted = async (scene, argument) =>
  new Picture(Buffer.from(await browser.page.evaluate(scene, argument), "base64"));

/** A line of any shape as the river, 2 wide, with no grain. */
const paintLine = (points, { size = [960, 540], tick = 0, as = "river" } = {}) =>
  painted(
    ([path, pixels, shownTick, role]) => {
      const snapshot = studio.takeSnapshot(
        studio.begin({ "look.grain": 0, "show.preset": role === "ghost" ? "classic" : "night" }).show,
      );
      const line = studio.buildRibbon(studio.ribbonPath(path, 0), { width: 2, swell: 0, taper: 0 });
      const drawn =
        role === "ghost"
          ? { river: new Float32Array(), ghosts: [{ ribbon: line, opacity: 0.4, life: 0.5 }] }
          : { river: line };
      return studio.paint({ ...snapshot, tick: shownTick, ...drawn }, { width: pixels[0], height: pixels[1] });
    },
    [points, size, tick, as],
  );

const STRAIGHT = trace(300, (t) => [100 * t - 50, 0.13]);

test("a translucent line is even through its joins: no gaps, and no beads", async () => {
  const zigzag = trace(12, (t) => [48 * t - 24, Math.round(12 * t) % 2 ? 1.5 : -1.5]);
  const [picture, bare] = [await paintLine(zigzag, { as: "ghost" }), await paintLine([], { as: "ghost" })];
  const added = (x, y) => picture.at(x, y)[2] - 0.6 * bare.at(x, y)[2];
  const along = zigzag
    .slice(2, -1)
    .flatMap(([x, y], i) => trace(40, (t) => [x + (zigzag[i + 1][0] - x) * t, y + (zigzag[i + 1][1] - y) * t]));
  const levels = along.flatMap(([x, y]) =>
    [-0.7, 0, 0.7].map((aside) => added(480 + 9.6 * x, 270 + 9.6 * (y + aside))),
  );
  expect(Math.min(...levels)).toBeGreaterThan(0.4 * 0x80 - 2);
  expect(Math.max(...levels)).toBeLessThan(0.4 * 0x80 + 2);
});

test.each([
  [960, 540],
  [3840, 2160],
])("at %i × %i the bank is smoothed over one or two pixels, and no more", async (...size) => {
  const picture = await paintLine(
    trace(300, (t) => [100 * t - 50, 3 * t]),
    { size },
  );
  const blurred = trace(
    50,
    (t) =>
      picture.where(([red]) => red > 55 && red < 110, [0.1 + 0.8 * t, 0.4, 0.1 + 0.8 * t + 0.5 / size[0], 0.6]).length,
  );
  expect(mean(blurred)).toBeGreaterThan(0.2);
  expect(Math.max(...blurred)).toBeLessThanOrEqual(4);
});

test.each([
  [960, 540],
  [540, 960],
  [1280, 360],
])("at %i × %i a round bend is round", async (...size) => {
  const picture = await paintLine(
    trace(200, (t) => [10 * Math.cos(6.3 * t), 10 * Math.sin(6.3 * t)]),
    { size },
  );
  const extent = (axis) =>
    ((values) => Math.max(...values) - Math.min(...values))(picture.where(pale).map((pixel) => pixel[axis]));
  expect(Math.abs(extent(0) - extent(1))).toBeLessThanOrEqual(2);
});

test.each([
  ["right", STRAIGHT, 1],
  ["left", STRAIGHT.toReversed(), -1],
])("the water in a river running %s flows that way", async (_, line, way) => {
  const [before, after] = [await paintLine(line, { tick: 100 }), await paintLine(line, { tick: 108 })];
  const mismatch = (shift) =>
    mean(
      before
        .where(pale, [0.1, 0.49, 0.9, 0.51])
        .map(([x, y]) => Math.abs(before.at(x, y)[0] - after.at(x + shift, y)[0])),
    );
  const [best] = trace(20, (t) => 20 * t - 10).toSorted((a, b) => mismatch(a) - mismatch(b));
  expect(best * way).toBeGreaterThanOrEqual(2);
});

/** The classic look, with no grain and nothing in it but what is given. */
const paintClassic = ({ glow = 0, points = [], sparks = [] }) =>
  painted(
    ([heat, path, dots]) => {
      const snapshot = studio.takeSnapshot(studio.begin({ "look.grain": 0, "show.preset": "classic" }).show);
      const source = { ...studio.ribbonPath(path, 0), glow: path.map(() => heat) };
      const river = studio.buildRibbon(source, { width: 8, swell: 0, taper: 0 });
      return studio.paint({ ...snapshot, river, sparks: Float32Array.from(dots) });
    },
    [glow, points, sparks],
  );

test("the classic line is pale blue, softens from 65% of its half width, and warms by the square of its glow", async () => {
  const points = trace(300, (t) => [100 * t - 50, 0]);
  const [cold, faint, hot] = [
    await paintClassic({ points }),
    await paintClassic({ points, glow: 0.2 }),
    await paintClassic({ points, glow: 1 }),
  ];
  const brightest = (picture, side) =>
    trace(400, (t) => picture.at(80 + 800 * t, 270 + 38.4 * side)).reduce((a, b) => (b[2] > a[2] ? b : a));
  expect([...brightest(cold, 0)].slice(0, 3)).toEqual([0xd1, 0xde, 0xeb]);
  expect(brightest(cold, 0.6)[2]).toBe(0xeb);
  expect(brightest(cold, 0.85)[2]).toBeLessThan(0.8 * 0xeb);
  expect(brightest(faint, 0)[2]).toBeGreaterThanOrEqual(0xeb - 3);
  expect(amber(brightest(hot, 0))).toBe(true);
});

test("sparks add their light", async () => {
  const spark = [0, 0, 0.3];
  const reds = [];
  for (const sparks of [[], spark, [...spark, ...spark]]) reds.push((await paintClassic({ sparks })).at(480, 270)[0]);
  expect(reds[1] - reds[0]).toBeGreaterThan(30);
  expect(Math.abs(reds[2] - 2 * reds[1] + reds[0])).toBeLessThanOrEqual(2);
});

test("the grain is 0.03 deep, and moves", async () => {
  const at = (tick) =>
    painted(
      (shownTick) =>
        studio.paint({ ...studio.takeSnapshot(studio.begin({ "river.uneven_ground": 0 }).show), tick: shownTick }),
      tick,
    );
  const [one, other] = [await at(0), await at(3)];
  const levels = trace(99, (t) => one.at(430 + 99 * t, 150)[2]);
  expect(Math.max(...levels) - Math.min(...levels)).toBeGreaterThanOrEqual(6);
  expect(Math.max(...levels) - Math.min(...levels)).toBeLessThanOrEqual(9);
  expect(one.difference(other)).toBeGreaterThan(2);
});

test.each(["night", "classic"])(
  "in %s a neck glows amber before it closes, and bursts in cyan as it does",
  async (preset) => {
    const [before, after, { x, y }] = await browser.page.evaluate((name) => {
      const simulation = studio.begin({ "show.preset": name });
      let last, cutoff;
      while (!cutoff) {
        last = studio.takeSnapshot(simulation.show);
        cutoff = simulation.step().events.find(({ type }) => type === "cutoff");
      }
      for (let i = 0; i < 12; i++) simulation.step();
      return [studio.paint(last), studio.paint(studio.takeSnapshot(simulation.show)), cutoff];
    }, preset);
    const around = (reach) => [
      Math.max(0, x - reach),
      Math.max(0, y - reach),
      Math.min(1, x + reach),
      Math.min(1, y + reach),
    ];
    const [neck, burst] = [before, after].map((png) => new Picture(Buffer.from(png, "base64")));
    expect(neck.where(amber, around(0.03)).length).toBeGreaterThan(40);
    expect(burst.where(cyan, around(0.2)).length).toBeGreaterThan(neck.where(cyan, around(0.2)).length + 60);
  },
);
