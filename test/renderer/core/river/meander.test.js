import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { freeRiver } from "#core/real-river/bank-fit.ts";
import { strengthOf } from "#core/river/lakes.ts";
import { Meander } from "#core/river/meander.ts";
import { localCurvature } from "#core/river/migration.ts";
import { directLocalDrift } from "#support/oracle.js";
import { crossings, distance, lengthOf, omega, trace } from "#support/shapes.js";

const line = (options) => Meander.line({ from: [0, 0], to: [100, 0], seed: 7, width: 1, ...options });
const LOCAL = { law: "local", cutoff: "crossing", resampling: "linear", fixedEndCount: 1, migrationRate: 0.3 };
const apexOf = (river) => river.centerline.reduce((top, point) => (point[1] < top[1] ? point : top));

describe("building", () => {
  test("every default follows the width, until it is set", () => {
    const river = line({ width: 8, to: [800, 0] });
    expect(river).toMatchObject({
      migrationRate: 2,
      memoryLength: 12,
      spacing: 2,
      cutoffDistance: 16,
      fixedEndCount: 3,
      recordEvery: 0,
    });
    river.spacing = 3;
    river.width = 4;
    expect([river.spacing, river.cutoffDistance]).toEqual([3, 8]);
  });

  test("a line starts gently wavy, between exactly its ends, and differs by seed", () => {
    const { centerline, contour, sinuosity, count } = line();
    expect([centerline[0], centerline.at(-1)]).toEqual([
      [0, 0],
      [100, 0],
    ]);
    expect(sinuosity).toBeGreaterThan(1.0001);
    expect(sinuosity).toBeLessThan(1.05);
    expect(sinuosity).toBeCloseTo(lengthOf(centerline) / 100, 9);
    expect(contour).toEqual({ points: centerline, closed: false });
    expect(count).toBe(centerline.length);
    expect(line({ seed: 8 }).centerline).not.toEqual(centerline);
  });

  test("a point list may be coarse, and may repeat points", () => {
    const river = new Meander({
      centerline: [
        [0, 0],
        [0, 0],
        [20, 5],
        [20, 5],
        [40, 0],
      ],
      width: 1,
    });
    river.step(5);
    expect(river.count).toBeGreaterThan(150);
    expect(river.centerline.flat().every(Number.isFinite)).toBe(true);
  });

  test.each([
    [{ width: 0 }, /^width must be a number above 0, not 0/],
    [{ migrationRate: NaN }, /^migrationRate .* not NaN/],
    [{ fixedEndCount: 1.5 }, /^fixedEndCount must be a whole number/],
    [{ oxbowShrink: "0.1" }, /^oxbowShrink .* not "0.1"/],
    [{ spacing: 1e-9 }, /^spacing .* too fine/],
    [{ width: 1e-9 }, /^width .* too small/],
    [{ law: "downstream" }, /^law must be "upstream" or "local"/],
    [{ widht: 3 }, /^widht is not an option/],
    [{ to: [0, 0] }, /^from and to/],
    [{ from: [0] }, /^from must be \[x, y\]/],
  ])("%o is refused by name", (options, message) => {
    expect(() => line(options)).toThrow(message);
  });

  test("bad points, counts and later changes are refused by name", () => {
    expect(
      () =>
        new Meander({
          centerline: [
            [0, 0],
            [1, NaN],
          ],
        }),
    ).toThrow(/^centerline\[1\]/);
    expect(() => new Meander({ centerline: [[0, 0]] })).toThrow(/^centerline must have at least two/);
    expect(() => line().step(-1)).toThrow(/^steps/);
    expect(() => (line().memoryLength = -1)).toThrow(/^memoryLength/);
  });
});

describe("upstream memory", () => {
  test("a small wave grows and slides downstream as the linear theory says", () => {
    const [wavenumber, memory, rate, steps] = [0.4, 1.5, 0.02, 300];
    const river = new Meander({
      centerline: trace(1200, (t) => [300 * t, 0.01 * Math.sin(300 * t * wavenumber)]),
      width: 1,
      migrationRate: rate,
    });
    river.step(steps);
    const middle = river.centerline.filter(([x]) => x > 100 && x < 100 + (12 * Math.PI) / wavenumber);
    const [sine, cosine] = [Math.sin, Math.cos].map(
      (wave) => (2 * middle.reduce((sum, [x, y]) => sum + y * wave(x * wavenumber), 0)) / middle.length,
    );
    const response = 2.5 / (1 + (wavenumber * memory) ** 2);
    const time = rate * steps * wavenumber ** 2;
    expect(Math.log(Math.hypot(sine, cosine) / 0.01)).toBeCloseTo(time * (response - 1), 1);
    expect(Math.atan2(-cosine, sine)).toBeCloseTo(time * response * wavenumber * memory, 1);
  });

  test("at the defaults it stays smooth and evenly spaced, and sinuosity rises and drops", () => {
    const river = line();
    const history = trace(400, () => (river.step(), river.sinuosity));
    expect(Math.max(...history)).toBeGreaterThan(2);
    expect(history.some((value, i) => value < history[i - 1] - 0.1)).toBe(true);
    const points = river.centerline.slice(3, -3);
    for (const [i, point] of points.slice(1).entries()) expect(distance(point, points[i])).toBeCloseTo(0.25, 1);
  });

  test("no rate moves a point more than half its spacing in a step", () => {
    const river = line({ migrationRate: 1000, waviness: 3 });
    river.step();
    expect(river.travel).toBeCloseTo(0.125, 3);
  });

  test("three points at each end never move", () => {
    const river = line({ waviness: 2 });
    const ends = () => [river.centerline.slice(0, 3), river.centerline.slice(-3)];
    const before = ends();
    river.step(300);
    expect(ends()).toEqual(before);
  });

  test("the spline keeps a bend that linear re-spacing would shave", () => {
    const depthAfter = (resampling) => {
      const centerline = trace(400, (t) => [100 * t, -3 * Math.exp(-(((t - 0.5) * 40) ** 2))]);
      const river = new Meander({ centerline, width: 1, migrationRate: 0, resampling });
      for (let i = 0; i < 200; i++) river.push(20, { distance: i % 2 ? -3 : 3, spread: 4 });
      return -apexOf(river)[1];
    };
    expect(depthAfter("spline")).toBeGreaterThan(2.97);
    expect(depthAfter("linear")).toBeLessThan(2.8);
  });

  test("tuning takes effect while it runs", () => {
    const river = line();
    river.spacing = 0.5;
    river.step();
    expect(river.count).toBeLessThan(210);
  });
});

describe("local curvature", () => {
  test("a bend deepens in place, on 400 points between pinned ends", () => {
    const river = new Meander({
      ...LOCAL,
      centerline: trace(400, (t) => [100 * t, -Math.exp(-(((t - 0.5) * 30) ** 2))]),
      width: 0.5,
    });
    const ends = () => [river.centerline[0], river.centerline.at(-1)];
    const before = ends();
    river.step(60);
    expect(apexOf(river)[1]).toBeLessThan(-1.5);
    expect(apexOf(river)[0]).toBeCloseTo(50, -0.3);
    expect([river.count, ends()]).toEqual([400, before]);
  });

  test("it drifts by the turn of a copy smoothed over 5 points, saturated at 5", () => {
    const centerline = trace(800, (t) => [100 * t, 3 * Math.sin(60 * t) + Math.sin(170 * t)]);
    const river = new Meander({ ...LOCAL, centerline, width: 0.5, migrationRate: 1 });
    const drift = new Float64Array(400);
    localCurvature(river, { between: () => 0 })(river.channel, new Float64Array(400).fill(1), drift);
    const direct = directLocalDrift(river.centerline).slice(170, 230);
    expect(Math.max(...direct)).toBeGreaterThan(0.05);
    expect([...drift.subarray(170, 230)]).toEqual(direct.map((value) => expect.closeTo(value, 4)));
  });

  test("noise 0.0003 units high breaks the symmetry of a dead straight line", () => {
    const river = line({ ...LOCAL, waviness: 0, unit: 100 });
    river.step();
    const heights = river.centerline.map(([, y]) => y);
    expect(Math.max(...heights) - Math.min(...heights)).toBeCloseTo(0.03, 2);
  });

  test("a crossing is cut out, and 400 points are left however much went", () => {
    const curl = trace(900, (t) => [
      10 * t + 30 * Math.sin(2 * Math.PI * t) * Math.sin(Math.PI * t) ** 2,
      -60 * Math.sin(Math.PI * t) ** 4,
    ]);
    const river = new Meander({ ...LOCAL, centerline: curl, width: 0.5 });
    expect(crossings(river.centerline)).toBe(1);
    river.step();
    expect([crossings(river.centerline), river.count, river.lakes.length]).toEqual([0, 400, 1]);
  });

  test("a loop of under 12 points goes without a ghost", () => {
    const centerline = [
      [0, 0],
      [50.6, 0],
      [50.6, -0.5],
      [50, -0.5],
      [50, 0.6],
      [100, 0.6],
    ];
    const river = new Meander({ ...LOCAL, centerline, width: 0.5, migrationRate: 0 });
    expect(crossings(river.centerline)).toBe(1);
    river.step();
    expect([crossings(river.centerline), river.lakes.length]).toEqual([0, 0]);
  });
});

describe("necks and what they leave", () => {
  const cut = (options) => {
    const river = new Meander({ centerline: omega(1.5), width: 1, migrationRate: 0, ...options });
    river.step();
    return river;
  };

  test("a neck narrower than the cutoff distance is cut; a wider one, or a hairpin's own flanks, is not", () => {
    expect(cut().oxbows).toHaveLength(1);
    expect(cut().sinuosity).toBeLessThan(1.05);
    expect(cut({ centerline: omega(2.5) }).oxbows).toHaveLength(0);
    expect(
      cut({
        centerline: [
          [-30, 0],
          [-0.8, 0],
          [-0.8, -2],
          [0.8, -2],
          [0.8, 0],
          [30, 0],
        ],
      }).oxbows,
    ).toHaveLength(0);
  });

  test("the splice is smoothed", () => {
    const points = cut().centerline;
    const heading = (i) => Math.atan2(points[i + 1][1] - points[i][1], points[i + 1][0] - points[i][0]);
    expect(Math.max(...points.slice(2).map((_, i) => Math.abs(heading(i + 1) - heading(i))))).toBeLessThan(0.4);
  });

  test("an oxbow shrinks by its fraction each step, and goes once smaller than the width", () => {
    const river = cut({ oxbowShrink: 0.1 });
    const size = () => lengthOf(river.oxbows[0].points);
    const before = size();
    river.step(2);
    expect([size() / before, river.oxbows[0].age]).toEqual([expect.closeTo(0.81), 3]);
    river.step(19);
    expect(river.oxbows).toHaveLength(1);
    river.step(4);
    expect(river.oxbows).toHaveLength(0);
  });

  test("a ghost starts at 40%, sinks 0.0005 units a second and is gone in 15 s", () => {
    const river = cut({ unit: 100, oxbowShrink: 1 });
    expect(strengthOf(river.lakes[0])).toBeCloseTo(0.4, 2);
    river.step(449);
    expect([strengthOf(river.lakes[0]), river.lakes[0].sunk]).toEqual([
      expect.closeTo(0.2),
      expect.closeTo(7.5 * 0.05),
    ]);
    river.step(450);
    expect(river.lakes).toHaveLength(0);
  });

  test("a ghost pulls on the river within 0.04 units, and no further", () => {
    const [pulled, free] = [cut({ ghostPull: 1e-4 }), cut()];
    for (const river of [pulled, free]) river.step(100);
    expect(apexOf(pulled)[1]).toBeLessThan(apexOf(free)[1] - 0.05);
    expect(pulled.centerline[40][1]).toBeCloseTo(0, 9);
  });

  test("a neck glows more as it narrows, and nothing else glows", () => {
    const glowAt = (gap) => Math.max(...new Meander({ centerline: omega(gap), width: 1 }).glow);
    expect(glowAt(2.2)).toBeGreaterThan(0.85);
    expect(glowAt(3)).toBeCloseTo(0.5, 1);
    expect(Math.max(...line({ waviness: 4 }).glow)).toBe(0);
    expect(Math.max(...line({ ...LOCAL, glowDistance: 5 }).glow)).toBe(0);
  });

  test("a glow spreads three points along the river, with a sigma of two", () => {
    let [x, y] = [0, 0];
    const turn = (t) => 2 * Math.sin(2 * Math.PI * t);
    const centerline = trace(300, (t) => [(x += Math.cos(turn(t)) / 4), (y += Math.sin(turn(t)) / 4)]);
    const river = new Meander({ centerline, width: 1, cutoffDistance: 1 });
    const points = river.centerline;
    // So that only the nearest two points are lit.
    const gaps = points.flatMap((one, i) => points.slice(i + 60).map((other) => distance(one, other)));
    river.glowDistance = gaps.reduce((least, gap) => Math.min(least, gap)) + 1e-9;
    const lit = [...river.glow].filter(Boolean);
    const kernel = [3, 2, 1, 0, 1, 2, 3].map((away) => expect.closeTo(Math.exp(-(away ** 2) / 8)));
    expect(lit.map((value) => value / lit[3])).toEqual([...kernel, ...kernel]);
  });

  test("scars are recorded on their interval, and only the newest are kept", () => {
    const river = line({ recordEvery: 10, maxScars: 3 });
    river.step(50);
    expect(river.scars).toHaveLength(3);
    expect(river.scars.at(-1)).toEqual(river.centerline);
    const unrecorded = line();
    unrecorded.step(50);
    expect(unrecorded.scars).toEqual([]);
  });
});

test.each([-1, 1])(
  "an impulse toward side %i moves some at once and the rest at 0.92 a step, 12 points wide",
  (side) => {
    const river = line({ waviness: 0, migrationRate: 0 });
    const height = (x) => side * river.centerline[river.channel.closestTo(x, 0)][1];
    river.perturb([50, 20 * side], { distance: 0.5 });
    const heights = trace(2, () => [height(50), river.step()][0]);
    expect(heights[0]).toBeCloseTo(0.15);
    expect((heights[2] - heights[1]) / (heights[1] - heights[0])).toBeCloseTo(0.92);
    river.step(100);
    expect([height(50), height(53)]).toEqual([expect.closeTo(0.5), expect.closeTo(0.5 * Math.exp(-0.5))]);
  },
);

describe.each([
  ["the defaults", {}],
  ["open ends in a valley", { ends: "open", valleyWidth: 40, migrationRate: 0.1 }],
  ["the local law", LOCAL],
])("with %s", (_, options) => {
  const shoves = fc.array(
    fc.tuple(fc.integer({ min: 0, max: 100 }), fc.integer({ min: -20, max: 20 }), fc.integer({ min: 1, max: 25 })),
    { minLength: 20, maxLength: 40 },
  );

  test("no shoving leaves a NaN or a crossing after a step", { tags: ["slow"] }, () => {
    const property = fc.property(fc.integer(), shoves, (seed, all) => {
      const river = line({ ...options, seed });
      for (const [x, y, push] of all) {
        river.perturb([x, y], { distance: push });
        for (let i = 0; i < 3; i++) {
          river.step();
          expect(river.centerline.flat().every(Number.isFinite)).toBe(true);
          expect(crossings(river.centerline)).toBe(0);
        }
      }
    });
    fc.assert(property, { seed: 1, numRuns: 6 });
  });

  test("a saved river continues bit for bit, even through JSON", () => {
    const [river, twin] = [line(options), line(options)];
    river.step(220);
    river.soften([50, 2]);
    river.perturb([50, 9], { mark: 1 });
    twin.restore(JSON.parse(JSON.stringify(river.save())));
    for (const one of [river, twin]) one.step(150);
    expect(JSON.stringify(twin.save())).toBe(JSON.stringify(river.save()));
  });
});

test("a curl against a pinned end, which comes back at each resampling, does not hang a step", () => {
  const river = freeRiver(
    Array.from({ length: 60 }, (_, i) => [i / 2, 1.8 * Math.sin(i / 4)]),
    "",
  );
  river.migrationRate = 0.25;
  river.step(1500);
  expect(river.centerline.flat().every(Number.isFinite)).toBe(true);
});
