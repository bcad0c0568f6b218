import { afterAll, beforeAll, expect, test } from "vitest";
import { RIBBON_STRIDE } from "#core/models/ribbon.ts";
import { hardnessAt } from "#core/river/hard-ground.ts";
import { openStudio } from "#support/browser.js";
import { contrast, luminance, Picture } from "#support/pixels.js";
import { mean, trace } from "#support/shapes.js";

const FLOODPLAIN_LOOKS = ["night", "survey", "lidar"];
let browser;
beforeAll(async () => {
  browser = await openStudio();
  await browser.page.evaluate(() => {
    window.simulation = studio.begin({ "show.replay_minutes": 0 });
    for (let i = 0; i < 200 * 60; i++) simulation.step();
  });
});
afterAll(() => browser.close());

const picture = (png) => new Picture(Buffer.from(png, "base64"));
const painted = async (scene, argument) => picture(await browser.page.evaluate(scene, argument));

/** Land made of the given strata, 2 wide, seen 20 widths across at 48 pixels a width, with magenta lakes, and no river or stipple. */
const landOf = (lookName, records, seconds, deposits = 1) =>
  painted(
    ([name, layers, shownTick, times]) => {
      const history = studio.pastOf(layers);
      history.occupancy.counts.forEach((count, i) => (history.occupancy.counts[i] = count * times));
      const look = studio.plainLook(name, { "river.uneven_ground": 0, [`${name}.lake`]: "#ff00ff" });
      const snapshot = {
        ...studio.snapshotFromHistory(history, shownTick, studio.appearance(look)),
        river: new Float32Array(),
      };
      return studio.paint(snapshot, { history, bounds: [-10, -5.625, 10, 5.625] });
    },
    [lookName, records, 60 * seconds, deposits],
  );
const level = (y, reach = 12) => trace(12 * reach, (t) => [2 * reach * t - reach, y]);
const change = (one, other, x, y) => Math.hypot(...one.at(x, y).map((value, i) => value - other.at(x, y)[i]));

test.each([...FLOODPLAIN_LOOKS, "classic"])(
  "in %s the living river stands 3:1 or more from what is beside it",
  async (look) => {
    const [png, line] = await browser.page.evaluate((name) => {
      const snapshot = {
        ...studio.takeSnapshot(simulation.show),
        look: studio.plainLook(name),
        ghosts: [],
        sparks: new Float32Array(),
      };
      return [
        studio.paint(snapshot, { width: 1920, height: 1080, history: simulation.show.history }),
        [...snapshot.river],
      ];
    }, look);
    const shot = picture(png);
    const ratios = [];
    for (let i = RIBBON_STRIDE; i < line.length - RIBBON_STRIDE; i += RIBBON_STRIDE) {
      const [x, y, halfWidth, , glow] = line.slice(i);
      const [dx, dy] = [0, 1].map((axis) => line[i + RIBBON_STRIDE + axis] - line[i - RIBBON_STRIDE + axis]);
      const at = (aside) =>
        shot.at(
          960 + 19.2 * (x + (aside * dy) / Math.hypot(dx, dy)),
          540 + 19.2 * (y - (aside * dx) / Math.hypot(dx, dy)),
        );
      // At a closing neck, what is beside the river is the river.
      if (Math.abs(x) > 48 || Math.abs(glow) > 0.8) continue;
      const water = [0, 1, 2].map((part) =>
        mean([-0.5, -0.25, 0, 0.25, 0.5].map((side) => at(side * halfWidth)[part])),
      );
      ratios.push(...[-1, 1].map((side) => contrast(water, at(side * (halfWidth + 0.3)))));
    }
    expect(ratios.length).toBeGreaterThan(1000);
    expect(ratios.toSorted((a, b) => a - b)[Math.floor(ratios.length / 100)]).toBeGreaterThanOrEqual(3);
  },
);

test.each(FLOODPLAIN_LOOKS)("in %s a lake silts up from its ends, and leaves a scar", async (look) => {
  // Well after the ground was last recorded, so the lake is cut into new bar and not into the untouched valley.
  const lake = [{ kind: "lake", tick: 120, line: level(0, 9) }];
  const [bare, fresh, older, dry] = [
    await landOf(look, [], 2),
    await landOf(look, lake, 2),
    await landOf(look, lake, 95),
    await landOf(look, lake, 250),
  ];
  const wet = (shot, x) => Math.min(shot.at(x, 270)[0], shot.at(x, 270)[2]) - shot.at(x, 270)[1] > 25;
  expect([wet(older, 480), wet(older, 170), wet(older, 790)]).toEqual([true, false, false]);
  expect(change(fresh, bare, 480, 270)).toBeGreaterThan(60);
  expect(dry.difference(bare)).toBeGreaterThan(0.1);
});

test.each(FLOODPLAIN_LOOKS)("in %s young land covers old, and a visitor's lake has its own colour", async (look) => {
  const lake = { kind: "lake", tick: 1, line: level(0) };
  const scar = { kind: "scar", tick: 601, line: level(0).map(([x, y]) => [y, x]) };
  const [both, young, old] = [
    await landOf(look, [lake, scar], 11),
    await landOf(look, [scar], 11),
    await landOf(look, [lake], 11),
  ];
  expect(change(both, young, 480, 270)).toBeLessThan(3);
  expect(change(both, old, 480, 270)).toBeGreaterThan(25);
  expect(change(both, old, 330, 270)).toBeLessThan(3);
  expect(change(await landOf(look, [{ ...lake, mark: 0.6 }], 11), old, 480, 270)).toBeGreaterThan(25);
});

test.each(FLOODPLAIN_LOOKS)("in %s the edge of young land is smooth, not stepped", async (look) => {
  const line = trace(144, (t) => [24 * t - 12, 0.3 * t - 0.15]);
  const shot = await landOf(look, [{ kind: "scar", tick: 61, line }], 2);
  // The edge crosses one row in 80 pixels. Smooth, that row changes gradually; stepped, all at once.
  const row = trace(300, (t) => 255 * luminance(shot.at(330 + 300 * t, 270 - 48)) ** 0.45);
  const steps = row.slice(4).map((value, i) => Math.abs(value - row[i]));
  expect(Math.max(...row) - Math.min(...row)).toBeGreaterThan(8);
  expect(Math.max(...steps)).toBeLessThan(0.4 * (Math.max(...row) - Math.min(...row)));
});

// `lidar` shows only height.
test.each(["night", "survey"])("in %s a year's occupancy looks different from an hour's", async (look) => {
  const scars = trace(20, (t) => ({ kind: "scar", tick: 1 + 20 * Math.round(20 * t), line: level(4 * t - 2) }));
  const [none, hour, year] = [
    await landOf(look, scars, 700, 0),
    await landOf(look, scars, 700, 100),
    await landOf(look, scars, 700, 876_000),
  ];
  expect(hour.difference(none)).toBeGreaterThan(1);
  expect(year.difference(hour)).toBeGreaterThan(2);
});

test.each([1, 0.6])(
  "with a river %d wide, the stipple lies on the ground that the physics finds hard",
  async (riverWidth) => {
    const paintWith = (hardGround) =>
      painted(
        ([width, amount]) =>
          studio.paint({
            ...studio.takeSnapshot(studio.begin().show),
            river: new Float32Array(),
            riverWidth: width,
            cameraMove: { to: { x: 0.5, y: 0.5, widths: 100 / width, tilt: 0, heading: 0 }, age: 0, length: 0 },
            look: studio.plainLook("night", { "river.uneven_ground": amount }),
          }),
        [riverWidth, hardGround],
      );
    const [stippled, plain] = [await paintWith(0.95), await paintWith(0)];
    const dots = stippled.where((colour, x, y) => colour[2] - plain.at(x, y)[2] > 20);
    expect(dots.length).toBeGreaterThan(1000);
    expect(mean(dots.map(([x, y]) => hardnessAt((x - 480) / 9.6, (y - 270) / 9.6, riverWidth)))).toBeGreaterThan(0.8);
  },
);

test("dark ground has no bands, even with no grain", async () => {
  const shot = await painted(() =>
    studio.paint({
      ...studio.takeSnapshot(studio.begin().show),
      look: studio.plainLook("night", { "river.uneven_ground": 0 }),
    }),
  );
  const columns = trace(230, (t) => mean(trace(99, (u) => shot.at(10 + 460 * t, 130 + 99 * u)[2])));
  expect(Math.max(...columns) - Math.min(...columns)).toBeGreaterThan(3);
  expect(Math.max(...columns.slice(1).map((value, i) => Math.abs(value - columns[i])))).toBeLessThan(0.4);
});

test(
  "a floodplain rebuilt from the record is the one that grew frame by frame, and looks cross-fade over it",
  { tags: ["slow"] },
  async () => {
    const shots = await browser.page.evaluate(() => {
      const { history } = simulation.show.recorder;
      const screen = studio.openScreen(480, 270);
      const frame = (name, now) =>
        screen({ ...studio.takeSnapshot(simulation.show), look: studio.plainLook(name) }, history, now);
      const print = (name) =>
        studio.paint(
          { ...studio.takeSnapshot(simulation.show), look: studio.plainLook(name) },
          { width: 480, height: 270, history },
        );
      // Across a halving of recency, at 300 s.
      while (simulation.show.tick < 310 * 60) {
        for (let i = 0; i < 15; i++) simulation.step();
        frame("night", 17 * simulation.show.tick);
      }
      const start = 17 * simulation.show.tick;
      const shot = (name, after) =>
        frame(name, start + after)
          .toDataURL()
          .split(",")[1];
      return [
        print("night"),
        shot("night", 0),
        shot("survey", 0),
        shot("survey", 900),
        shot("survey", 1800),
        print("survey"),
      ];
    });
    const [rebuilt, grown, atChange, halfWay, after, survey] = shots.map(picture);
    expect(grown.difference(rebuilt)).toBeLessThan(0.5);
    expect(atChange.difference(grown)).toBeLessThan(0.1);
    expect(halfWay.difference(grown) / survey.difference(grown)).toBeCloseTo(0.5, 1);
    expect(after.difference(survey)).toBeLessThan(0.5);
  },
);

test.each([400, 1000])("on day %i, water, grain and land move exactly as on day 1", async (day) => {
  const framesFrom = (start) =>
    browser.page.evaluate((offset) => {
      const { show } = simulation;
      const history = new studio.RecentHistory({
        occupancy: structuredClone(show.history.occupancy),
        records: [],
        relics: [],
      });
      history.records.push(...show.history.records.map((record) => ({ ...record, tick: record.tick + offset })));
      return [0, 1, 3].map((later) => {
        const tick = show.tick + offset + later;
        return studio.paint(
          { ...studio.takeSnapshot(show), tick, shownTick: tick },
          { width: 320, height: 180, history },
        );
      });
    }, start);
  const [[first, second, third], [old, older, oldest]] = [await framesFrom(0), await framesFrom(day * 86_400 * 60)].map(
    (all) => all.map(picture),
  );
  expect(older.difference(old) / second.difference(first)).toBeCloseTo(1, 1);
  expect(oldest.difference(old) / third.difference(first)).toBeCloseTo(1, 1);
  expect(old.difference(first)).toBeLessThan(2 * third.difference(first));
});

test("colours are settings", async () => {
  const shot = await painted(() =>
    studio.paint(studio.takeSnapshot(studio.begin({ "night.river": "F00", "night.current": "#ff0000" }).show)),
  );
  expect(shot.at(480, 270)).toEqual([255, 0, 0]);
});

test("where two visitors' marks meet or end, the land has no third visitor's colour", async () => {
  const [first, last, both] = (
    await browser.page.evaluate(() =>
      [
        [1, 1],
        [4, 4],
        [1, 4],
      ].map(([upstream, downstream]) => {
        const line = Array.from({ length: 25 }, (_, i) => [i - 12, 0]);
        const mark = line.map(([x]) => Number(Math.abs(x) < 7));
        const tag = line.map(([x]) => (x < 0 ? upstream : downstream));
        const history = studio.pastOf([{ kind: "lake", tick: 1, line, marks: { mark, tag } }]);
        const snapshot = studio.snapshotFromHistory(history, 60, studio.appearance(studio.plainLook("night")));
        return studio.paint(snapshot, { history, bounds: [-10, -5.625, 10, 5.625] });
      }),
    )
  ).map(picture);
  const isUnlike = (other, x, y) => change(both, other, x, y) > 3;
  expect([isUnlike(last, 300, 270), isUnlike(first, 660, 270)]).toEqual([true, true]);
  expect(both.where((_, x, y) => isUnlike(first, x, y) && isUnlike(last, x, y))).toEqual([]);
});
