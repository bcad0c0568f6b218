import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULTS, withSeed } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import { postcardLink, readPostcard } from "#core/postcard/link.ts";
import { surroundingsOf } from "#core/postcard/surroundings.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { distance, lengthOf, trace } from "#support/shapes.js";

/** Three quarters of a circle of radius 5. This link may be in print: never change it. */
const VERSION_1 = "1_NIAAAUsBLYCCAwQFhogJCktMzc8QUVLT1RZXWNnbHF2eoCDiY6Tl5yhpauvtLm-ZnIgTXVzw6llIGR1IEZsZXV2ZQ";
const ARC = trace(100, (t) => [5 * Math.sin(1.5 * Math.PI * t), 5 - 5 * Math.cos(1.5 * Math.PI * t)]);
const CARD = { lake: ARC, years: 1324, venue: "Musée du Fleuve", language: "fr" };

const fragmentOf = (postcard) => new URL(postcardLink("https://example.org/", postcard)).hash.slice(1);
const gapTo = (line, point) => Math.min(...line.map((other) => distance(point, other)));

/** The furthest that a point of the lake is from the decoded line, in widths. */
function shapeError(lake, decoded) {
  const [x0, y0] = lake[0];
  const dense = decoded.slice(1).flatMap(([x, y], i) => {
    const [fromX, fromY] = decoded[i];
    return trace(10, (t) => [x0 + fromX + t * (x - fromX), y0 + fromY + t * (y - fromY)]);
  });
  return Math.max(...lake.map((point) => gapTo(dense, point)));
}

function simulatedLakes() {
  const simulation = new InProcessShow(withSeed(DEFAULTS, "postcards"));
  const { river } = simulation.show;
  const { onCutoff } = river;
  const lakes = [];
  river.onCutoff = (cutoff) => {
    lakes.push(cutoff.points);
    onCutoff(cutoff);
  };
  while (lakes.length < 20) simulation.step();
  return lakes;
}

/** A meandering line of 30 to 600 points, a third of a width apart. */
const anyLake = fc
  .record({
    count: fc.integer({ min: 30, max: 600 }),
    degrees: fc.integer({ min: 0, max: 359 }),
    swing: fc.integer({ min: -110, max: 110 }),
    wavelength: fc.integer({ min: 75, max: 200 }),
  })
  .map(({ count, degrees, swing, wavelength }) => {
    let [x, y] = [40, -25];
    return Array.from({ length: count }, (_, i) => {
      const heading =
        (Math.PI / 180) * (degrees + (180 * i) / count + swing * Math.sin((2 * Math.PI * i) / wavelength));
      return [(x += Math.cos(heading) / 3), (y += Math.sin(heading) / 3)];
    });
  });

test("any postcard comes back from its link, with the same words and nearly the same lake", { tags: ["slow"] }, () => {
  const anyPostcard = fc.record({
    lake: anyLake,
    years: fc.nat(),
    venue: fc.string({ unit: "binary", maxLength: 30 }),
    language: fc.constantFrom("en", "ja", "pt-br", "zh-hant-tw"),
  });
  const property = fc.property(anyPostcard, ({ lake, ...words }) => {
    const { lake: decoded, ...decodedWords } = readPostcard(fragmentOf({ lake, ...words }));
    expect(decodedWords).toEqual(words);
    expect(shapeError(lake, decoded)).toBeLessThan(0.006 * lengthOf(lake));
  });
  fc.assert(property, { seed: 1 });
});

test(
  "a simulated lake keeps its shape, and its postcard's river passes both ends and leaves it whole",
  { tags: ["slow"] },
  () => {
    let whole = 0;
    for (const lake of simulatedLakes()) {
      const decoded = readPostcard(fragmentOf({ ...CARD, lake })).lake;
      expect(shapeError(lake, decoded)).toBeLessThan(0.4);
      const { river, pools } = surroundingsOf(decoded);
      expect(Math.max(gapTo(river, decoded[0]), gapTo(river, decoded.at(-1)))).toBeLessThan(1);
      if (pools.length === 1 && lengthOf(pools[0]) > lengthOf(lake) - 8) whole++;
    }
    // Now and then a chute cuts across its own loop.
    expect(whole).toBeGreaterThanOrEqual(18);
  },
);

test("a link of version 1 can still be read", () => {
  const { lake, ...words } = readPostcard(VERSION_1);
  expect(words).toEqual({ years: 1324, venue: "Musée du Fleuve", language: "fr" });
  expect(shapeError(ARC, lake)).toBeLessThan(0.03);
});

test("a link keeps the page's settings, replaces its fragment, and is short", () => {
  expect(postcardLink("https://example.org/river/?preset=survey#top", { ...CARD, venue: "" })).toMatch(
    /^https:\/\/example\.org\/river\/\?preset=survey#1[\w-]{68}$/,
  );
});

test("the longest venue and language fit", () => {
  const words = { venue: "湖".repeat(60), language: "cmn-hant-tw" };
  expect(readPostcard(fragmentOf({ ...CARD, ...words }))).toMatchObject(words);
});

test("a link that is cut short or mistyped anywhere is refused", () => {
  for (let i = 0; i < VERSION_1.length; i++) {
    expect(() => readPostcard(VERSION_1.slice(0, i))).toThrow(UserError);
    const mistyped = VERSION_1.slice(0, i) + (VERSION_1[i] === "x" ? "y" : "x") + VERSION_1.slice(i + 1);
    expect(() => readPostcard(mistyped)).toThrow(UserError);
  }
});

test.each([
  [`${VERSION_1}%`, "damaged"],
  [VERSION_1.repeat(4), "too long"],
  [`3${VERSION_1.slice(1)}`, "newer version"],
])("a bad link says what is wrong: %#", (fragment, words) => {
  expect(() => readPostcard(fragment)).toThrow(words);
});

test.each([0, 5000])("a lake %i widths long still gets a map of a usable size", (length) => {
  const { lake } = readPostcard(fragmentOf({ ...CARD, lake: trace(30, (t) => [t * length, 0]) }));
  const [left, , right] = surroundingsOf(lake).bounds;
  expect(right - left).toBeLessThan(300);
});
