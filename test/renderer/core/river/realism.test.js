import { expect, test } from "vitest";
import { RIBBON_STRIDE } from "#core/models/ribbon.ts";
import { hardnessAt } from "#core/river/hard-ground.ts";
import { Meander } from "#core/river/meander.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { SENDER } from "#support/actors.js";
import { directStep } from "#support/oracle.js";
import { expectReal, planform, planformOfShow } from "#support/planform.js";
import { settingsWith } from "#support/settings.js";
import { crossings, distance, mean, omega, trace } from "#support/shapes.js";

const gapTo = (line) => (point) => Math.min(...line.map((other) => distance(point, other)));

test(
  "the stepper grows the same river as the direct algorithm, to three quarters of a width, and cuts it off as soon",
  { tags: ["slow"] },
  () => {
    const river = Meander.line({ from: [0, 0], to: [90, 0], width: 1, seed: 2, migrationRate: 0.025 });
    // Bends are crushed against the downstream pin, where any two methods part.
    const clearOfPin = ([x]) => x < 70;
    const first = {};
    let [line, widest] = [river.centerline, 0];
    for (let step = 1; !first.direct || !first.stepper; step++) {
      river.onCutoff = ({ at }) => clearOfPin(at) && (first.stepper ??= step);
      river.step();
      const next = directStep(line, 0.025);
      line = next.line;
      if (next.cut && clearOfPin(next.cut)) first.direct ??= step;
      if (step % 100 === 0 && !first.direct && !first.stepper)
        widest = Math.max(widest, ...line.filter(clearOfPin).map(gapTo(river.centerline)));
    }
    expect(first.direct).toBeGreaterThan(1000);
    expect(widest).toBeLessThan(0.75);
    expect(Math.abs(first.stepper / first.direct - 1)).toBeLessThan(0.03);
  },
);

test("the measure finds a sine-generated curve's known figures", () => {
  let [x, y] = [0, 0];
  const line = trace(4000, (t) => {
    const heading = 1.5 * Math.sin((2 * Math.PI * 400 * t) / 25);
    return [(x += 0.1 * Math.cos(heading)), (y += 0.1 * Math.sin(heading))];
  });
  // 1 / J0(1.5), half the wavelength, and 25 / (2π · 1.5).
  expect(planform([line], 1)).toMatchObject({
    sinuosity: expect.closeTo(1.954, 1),
    arc: 12.5,
    radius: expect.closeTo(2.67, 1),
    skew: expect.closeTo(0, 1),
  });
});

test("the default show's river lies inside the real range on all six figures", { tags: ["slow"] }, () => {
  expectReal(planformOfShow("1", 30));
});

test("the library's defaults and the classic preset have none of the added physics", () => {
  const simulation = new InProcessShow(settingsWith({ "show.preset": "classic" }));
  simulation.router.submit({ type: "flood" }, SENDER);
  for (let i = 0; i < 200; i++) simulation.step();
  for (const river of [simulation.show.river, Meander.line({ from: [0, 0], to: [900, 0] })])
    expect([river.unevenGround, river.clayPlugs, river.recapture, river.swell, river.flood]).toEqual([0, 0, 0, 0, 0]);
});

test("hard ground slows the river that lies on it, and only there", () => {
  const movement = (unevenGround) => {
    const river = Meander.line({
      from: [0, 0],
      to: [600, 0],
      width: 1,
      waviness: 3,
      spacing: 0.1,
      migrationRate: 0.01,
      unevenGround,
    });
    const before = river.centerline;
    river.step(100);
    const gap = gapTo(river.centerline);
    const on = (hard) =>
      mean(
        before
          .filter(([x, y], i) => i % 10 === 0 && (hard ? hardnessAt(x, y, 1) > 0.9 : hardnessAt(x, y, 1) === 0))
          .map(gap),
      );
    return [on(true), on(false)];
  };
  const [[evenHard, evenSoft], [hard, soft]] = [movement(0), movement(0.9)];
  expect(hard / evenHard).toBeLessThan(0.6);
  expect(soft / evenSoft).toBeGreaterThan(0.85);
});

/** A straight river that has just left a round lake to its north, and has then been moved to lie `at` north of its old line. */
function besideLake(options, wait) {
  const river = new Meander({ centerline: omega(1), width: 1, migrationRate: 0, valleyWidth: 80, ...options });
  river.step(wait);
  const state = river.save();
  state.channel.y = state.channel.x.map((x) => -15 + 0.5 * Math.cos(x / 2) * Math.exp(-((x / 9) ** 2)));
  river.restore(state);
  return river;
}
const heightAtMiddle = (river) => mean(river.centerline.filter(([x]) => Math.abs(x) < 1).map(([, y]) => y));

test("an open lake draws the river back toward it, and a silted one holds it off", () => {
  const after = (options, wait, rate) => {
    const river = besideLake(options, wait);
    const before = heightAtMiddle(river);
    river.migrationRate = rate;
    river.step(100);
    return heightAtMiddle(river) - before;
  };
  expect(after({ recapture: 0.5 }, 20, 0)).toBeGreaterThan(after({}, 20, 0) + 0.3);
  expect(after({ recapture: 0.5 }, 2000, 0)).toBeCloseTo(0, 3);
  expect(after({ clayPlugs: 0.9 }, 2000, 0.005)).toBeLessThan(0.9 * after({}, 2000, 0.005));
});

test("a flood doubles migration, and opens a chute across a bend whose neck is still wide", () => {
  const travel = (flood) => {
    const river = Meander.line({ from: [0, 0], to: [60, 0], width: 1, migrationRate: 0.002, flood });
    river.step(5);
    return river.travel;
  };
  expect(travel(1) / travel(0)).toBeCloseTo(2, 1);

  const river = new Meander({ centerline: omega(6), width: 1, migrationRate: 0, seed: 1 });
  river.step(500);
  expect(river.oxbows).toEqual([]);
  river.flood = 1;
  let widest = 0;
  for (let i = 0; i < 5000 && river.oxbows.length === 0; i++, river.step())
    widest = Math.max(widest, river.chutes[0]?.opened ?? 0);
  const { points } = river.oxbows[0];
  expect(distance(points[0], points.at(-1))).toBeGreaterThan(5);
  expect([widest > 0.95, river.sinuosity < 1.1, crossings(river.centerline)]).toEqual([true, true, 0]);
});

test("the channel is drawn wider in its bends", () => {
  const simulation = new InProcessShow(settingsWith({ "river.flood_minutes": 0 }));
  for (let tick = 0; tick < 60 * 70; tick++) simulation.step();
  const widths = () =>
    takeSnapshot(simulation.show)
      .river.filter((_, i) => i % RIBBON_STRIDE === 2)
      .slice(5, -5);
  expect(Math.max(...widths()) / Math.min(...widths())).toBeGreaterThan(1.2);
});
