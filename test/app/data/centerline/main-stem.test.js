import fc from "fast-check";
import { expect, test } from "vitest";
import { mainStems } from "#app/data/centerline/main-stem.ts";
import { Ruler } from "#app/data/centerline/measure.ts";
import { LINE } from "#support/made-river.js";

const SEEDED = { seed: 15, numRuns: 60 };
const stemOf = (pieces, maxGap = 0) => mainStems(pieces, new Ruler(false), maxGap)[0].line;
const shifted = ([x, y], east, north) => [x + east, y + north];

/** The line cut at a few places, with each piece perhaps turned round, in any order. */
const scrambled = (overlap) =>
  fc
    .uniqueArray(fc.tuple(fc.integer({ min: 1, max: Math.floor(LINE.length / 10) - 1 }), fc.boolean()), {
      selector: ([cut]) => cut,
      maxLength: 25,
    })
    .chain((cuts) => {
      const starts = [[0, false], ...cuts.toSorted(([a], [b]) => a - b)];
      const pieces = starts.map(([cut, isTurned], i) => {
        const piece = LINE.slice(10 * cut, 10 * (starts[i + 1]?.[0] ?? Infinity) + overlap);
        return isTurned ? piece.toReversed() : piece;
      });
      return fc.shuffledSubarray(pieces, { minLength: pieces.length });
    });
const eitherWay = (line) => (line[0] === LINE[0] ? line : line.toReversed());

test("pieces in any order and direction give back the line", () => {
  fc.assert(
    fc.property(scrambled(1), (pieces) => {
      expect(eitherWay(stemOf(pieces))).toEqual(LINE);
    }),
    SEEDED,
  );
});

test("so do pieces with a gap between each and the next", () => {
  fc.assert(
    fc.property(scrambled(0), (pieces) => {
      expect(eitherWay(stemOf(pieces, 1000))).toEqual(LINE);
    }),
    SEEDED,
  );
});

test("short cuts, long ways round and tributaries that meet a piece along its length are passed by", () => {
  const branch = fc.record({
    at: fc.integer({ min: 50, max: LINE.length - 80 }),
    kind: fc.integer({ min: 0, max: 2 }),
  });
  const drawn = ({ at, kind }) =>
    [
      [LINE[at], LINE[at + 25]],
      [LINE[at], shifted(LINE[at], 900, -900), LINE[at + 4]],
      [shifted(LINE[at], -700, 700), LINE[at]],
    ][kind];
  fc.assert(
    fc.property(fc.array(branch, { maxLength: 8 }), (branches) => {
      expect(stemOf([...branches.map(drawn), LINE], 200)).toEqual(LINE);
    }),
    SEEDED,
  );
});

test("an island is passed on one side, by the shorter arm", () => {
  const arm = [LINE[300], shifted(LINE[302], 600, -600), LINE[305]];
  expect(stemOf([arm, LINE.slice(305), LINE.slice(300, 306), LINE.slice(0, 301)])).toEqual(LINE);
});

test("of two long headwaters it takes the longer, and then the short trunk", () => {
  const fork = LINE.length - 20;
  const other = [shifted(LINE[fork], 0, -30_000), shifted(LINE[fork], 0, -10_000), LINE[fork]];
  expect(stemOf([other, LINE.slice(fork), LINE.slice(0, fork + 1)])).toEqual(LINE);
});

test("it flows the way that most of its length was drawn, and a wide gap divides it", () => {
  expect(stemOf([LINE.slice(0, 101), LINE.slice(100).toReversed()])).toEqual(LINE.toReversed());
  const parts = mainStems([LINE.slice(0, 90), LINE.slice(200)], new Ruler(false), 500);
  expect(parts.map(({ line }) => line)).toEqual([LINE.slice(200), LINE.slice(0, 90)]);
});
