import type { Channel } from "./channel.ts";
import { smoothstep } from "../geometry/geometry.ts";
import { Random } from "../basics/random.ts";
import type { Tuning } from "./parameters.ts";
import type { Valley } from "./valley.ts";

/** How the river's two ends behave: pinned in place, or open to flow in and out. */
export interface Ends {
  /** How many points at each end must not move. */
  readonly pinned: number;
  /** Writes 0 for a point that is held and 1 for one that is free. */
  freedom(channel: Channel, freedom: Float64Array): void;
  /** Called after each move. `erosion` is the migration rate summed over all steps, in widths. */
  afterMove(channel: Channel, erosion: number): void;
}

/** Mobility tapers to nothing over `taper` points beside each pin, or the river would wind around it. */
export function pinnedEnds(tuning: Tuning, taper: number): Ends {
  return {
    get pinned(): number {
      return tuning.fixedEndCount;
    },
    freedom({ count }, freedom): void {
      const pinned = tuning.fixedEndCount;
      freedom.fill(1, 0, count);
      for (let i = 0; i < Math.min(pinned + taper, count / 2); i++)
        freedom[i] = freedom[count - 1 - i] = smoothstep(pinned - 1, pinned + taper, i);
    },
    afterMove(): void {},
  };
}

/** How far the inlet swings, in widths, and how fast, in radians per width of erosion. */
const SWINGS = [
  { amplitude: 3, speed: 0.083 },
  { amplitude: 2.5, speed: 0.047 },
  { amplitude: 1.5, speed: 0.131 },
];
/** The stretch that swings with the inlet, in widths. */
const SWINGING_LENGTH = 5;

/** Bends wash downstream, so a swinging inlet keeps making new ones, and a free outlet lets old ones leave. */
export function openEnds(tuning: Tuning, valley: Valley, seed: string | number): Ends {
  const random = new Random(seed, "inlet");
  const swings = SWINGS.map(({ amplitude, speed }) => ({
    amplitude: random.chance(0.5) ? amplitude : -amplitude,
    speed: speed * random.between(0.85, 1.15),
  }));
  return {
    pinned: 0,
    freedom({ count }, freedom): void {
      freedom.fill(1, 0, count);
    },
    afterMove(channel, erosion): void {
      const { x, y, spacing } = channel;
      let offset = 0;
      for (const { amplitude, speed } of swings) offset += tuning.width * amplitude * Math.sin(speed * erosion);
      const shiftX = valley.origin[0] + offset * valley.dy - x[0];
      const shiftY = valley.origin[1] - offset * valley.dx - y[0];
      const inletPoints = Math.min(channel.count, (SWINGING_LENGTH * tuning.width) / spacing);
      for (let i = 0; i < inletPoints; i++) {
        const share = smoothstep(inletPoints, 0, i);
        x[i] += share * shiftX;
        y[i] += share * shiftY;
      }

      let last = channel.count - 1;
      while (last > 2 && valley.along(x[last - 1], y[last - 1]) > valley.length) last--;
      channel.resize(last + 1);
      if (valley.along(x[last], y[last]) < valley.length - spacing) {
        channel.append(x[last] + spacing * valley.dx, y[last] + spacing * valley.dy);
      }
    },
  };
}
