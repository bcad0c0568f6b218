import fc from "fast-check";
import { expect, test } from "vitest";
import { frameTicks } from "#app/data/export/clips.ts";
import { paperFor } from "#app/data/export/paper.ts";

test("a film has exactly the frames asked for, in order and inside its clips", () => {
  const lengths = fc.array(fc.nat(20_000), { minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(lengths, fc.integer({ min: 1, max: 2000 }), (sizes, count) => {
      const clips = sizes.map((size, i) => [36_000 * i, 36_000 * i + size]);
      const frames = frameTicks(clips, count).flat();
      expect(frames).toHaveLength(count);
      expect(
        frames.every((tick, i) => tick >= (frames[i - 1] ?? 0) && tick % 36_000 <= sizes[Math.floor(tick / 36_000)]),
      ).toBe(true);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  [{}, 16 / 9, [594, 420]],
  [{}, 9 / 16, [420, 594]],
  [{ paper: " a3", portrait: true }, 16 / 9, [297, 420]],
  [{ paper: "Letter" }, 16 / 9, [279.4, 215.9]],
  [{ paper: "40 × 59,5 cm" }, 16 / 9, [400, 595]],
  [{ paper: "20x10in" }, 9 / 16, [508, 254]],
])("the paper %j for a world of aspect %f is %j mm", (options, aspect, size) => {
  expect(paperFor(options, aspect)).toEqual(size);
});

test.each(["A9", "600x400", "1x1mm", "constructor"])("the paper %s is refused", (paper) => {
  expect(() => paperFor({ paper }, 1)).toThrow(/--paper must be A0 to A5/);
});
