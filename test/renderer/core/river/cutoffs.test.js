import fc from "fast-check";
import { expect, test } from "vitest";
import { Channel } from "#core/river/channel.ts";
import { NeckFinder } from "#core/river/cutoffs.ts";
import { crossings, distance } from "#support/shapes.js";

const walks = fc
  .array(fc.integer({ min: -70, max: 70 }), { minLength: 30, maxLength: 200, size: "max" })
  .map((turns) => {
    let [x, y, heading] = [0, 0, 0.1];
    return turns.map((turn) => [(x += Math.cos((heading += turn / 101))), (y += Math.sin(heading))]);
  });

test("the spatial hash finds the neck that trying every pair finds", () => {
  const property = fc.property(walks, fc.constantFrom(0, 2, 5), (points, limit) => {
    const channel = Object.assign(Channel.from(points), { spacing: 1 });
    const necks = new NeckFinder().find(channel, limit, 0);
    const gaps = points.flatMap((point, i) =>
      points.slice(i + Math.max(12, 4 * limit)).map((other) => distance(point, other)),
    );
    const narrowest = gaps.reduce((least, gap) => Math.min(least, gap), limit);
    const crossed = crossings(points) > 0;
    expect(necks.length > 0).toBe(crossed || narrowest < limit);
    expect(crossed ? narrowest : Math.min(limit, ...necks.map((neck) => channel.distance(...neck)))).toBeCloseTo(
      narrowest,
      9,
    );
  });
  fc.assert(property, { seed: 2, numRuns: 400 });
});
