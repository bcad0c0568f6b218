import { type Channel, Scratch } from "./channel.ts";
import { CUTOFF_MIN_LOOP, FLANK_GUARD } from "./cutoffs.ts";
import { gaussian, smoothstep } from "./geometry.ts";
import { Proximity, RUN } from "./proximity.ts";

const SPREAD_RADIUS = 3;
const SPREAD = Array.from({ length: SPREAD_RADIUS + 1 }, (_, i) => gaussian(i, 2));

/** Lights the necks that are about to close. */
export class Glow {
  readonly #proximity = new Proximity();
  readonly #closeness = new Scratch();
  readonly #glow = new Scratch();

  /** For each point: 0 where the nearest other reach is `far` away or more, rising to 1 at `near`. */
  measure(channel: Channel, near: number, far: number): Float64Array {
    const { count, spacing } = channel;
    const closeness = this.#closeness.take(count).fill(0, 0, count);
    const glow = this.#glow.take(count).fill(0, 0, count);
    if (far > near) {
      this.#proximity.scan(channel, far, (upstream, downstream) => {
        for (let i = upstream; i < upstream + RUN; i++) {
          for (let j = Math.max(downstream, i + CUTOFF_MIN_LOOP); j < Math.min(downstream + RUN, count); j++) {
            const gap = channel.distance(i, j);
            if (gap >= far) continue;
            // The flanks of one open bend are close too, but the way round is hardly longer than the way across.
            const detour = smoothstep(FLANK_GUARD / 2, FLANK_GUARD, ((j - i) * spacing) / gap);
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
