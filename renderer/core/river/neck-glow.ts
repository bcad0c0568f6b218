import { type Channel, ScratchArray } from "./channel.ts";
import { CUTOFF_MIN_LOOP, MIN_DETOUR } from "./cutoffs.ts";
import { gaussian, smoothstep } from "../geometry/geometry.ts";
import { GROUP_SIZE, Proximity } from "./proximity.ts";

const SPREAD_RADIUS = 3;
const SPREAD = Array.from({ length: SPREAD_RADIUS + 1 }, (_, i) => gaussian(i, 2));

/** Measures how near each point is to a cutoff, which the picture shows as a glow. */
export class NeckGlow {
  readonly #proximity = new Proximity();
  readonly #closeness = new ScratchArray();
  readonly #glow = new ScratchArray();

  /**
   * Returns a value for each point: 0 where the nearest other part of the river is `far` away or more, rising to 1 at
   * `near`.
   */
  measure(channel: Channel, near: number, far: number): Float64Array {
    const { count, spacing } = channel;
    const closeness = this.#closeness.take(count).fill(0, 0, count);
    const glow = this.#glow.take(count).fill(0, 0, count);
    if (far > near) {
      const ranges = { neck: far, minSeparation: CUTOFF_MIN_LOOP, touching: 0 };
      this.#proximity.scan(channel, ranges, (upstream, downstream) => {
        for (let i = upstream; i < upstream + GROUP_SIZE; i++) {
          for (let j = Math.max(downstream, i + CUTOFF_MIN_LOOP); j < Math.min(downstream + GROUP_SIZE, count); j++) {
            const gap = channel.distance(i, j);
            if (gap >= far) continue;
            // The two sides of an open bend are close too, but there the way round is hardly longer than the way
            // across.
            const detour = smoothstep(MIN_DETOUR / 2, MIN_DETOUR, ((j - i) * spacing) / gap);
            const value = detour * Math.min(1, (far - gap) / (far - near));
            closeness[i] = Math.max(closeness[i], value);
            closeness[j] = Math.max(closeness[j], value);
          }
        }
      });
    }
    for (let i = 0; i < count; i++) {
      if (closeness[i] === 0) continue;
      for (let j = Math.max(i - SPREAD_RADIUS, 0); j <= Math.min(i + SPREAD_RADIUS, count - 1); j++) {
        glow[j] = Math.max(glow[j], closeness[i] * SPREAD[Math.abs(j - i)]);
      }
    }
    return glow.subarray(0, count);
  }
}
