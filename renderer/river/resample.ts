import { Channel, MAX_POINTS, Scratch } from "./channel.ts";
import { norm } from "./geometry.ts";

/** The point count of linear re-spacing. */
export const LINEAR_COUNT = 400;
const FEWEST_SEGMENTS = 4;

/** Puts a channel's points back at even intervals along it. The end points stay where they are. */
export class Resampler {
  readonly #spare = new Channel();
  readonly #arc = new Scratch();

  /** Along straight segments, to a fixed count. Doing so also subdivides what a large cutoff leaves. */
  linear(channel: Channel): void {
    this.#resample(channel, this.#measure(channel), LINEAR_COUNT - 1, 0, false);
  }

  /**
   * Along a Catmull-Rom spline, which keeps the curvature that straight segments would shave off.
   * The `pinned` points at each end are kept exactly.
   */
  spline(channel: Channel, spacing: number, pinned = 0): void {
    const arc = this.#measure(channel);
    const kept = Math.max(0, Math.min(pinned - 1, (channel.count >> 1) - 1));
    const length = arc[channel.count - 1 - kept] - arc[kept];
    const segments = Math.max(FEWEST_SEGMENTS, Math.round(length / spacing));
    if (!(segments < MAX_POINTS)) {
      throw new RangeError(
        `spacing ${spacing} is too fine for a river ${length} long: it needs over ${MAX_POINTS} points.`,
      );
    }
    this.#resample(channel, arc, segments, kept, true);
  }

  #measure({ x, y, count }: Channel): Float64Array {
    const arc = this.#arc.take(count);
    arc[0] = 0;
    for (let i = 1; i < count; i++) arc[i] = arc[i - 1] + norm(x[i] - x[i - 1], y[i] - y[i - 1]);
    return arc;
  }

  #resample(channel: Channel, arc: Float64Array, segments: number, kept: number, curved: boolean): void {
    const { x, y, vx, vy, mark } = channel;
    const last = channel.count - 1;
    const spacing = (arc[last - kept] - arc[kept]) / segments;
    const even = this.#spare;
    even.resize(segments + 1 + 2 * kept);
    const { x: evenX, y: evenY, vx: evenVx, vy: evenVy, mark: evenMark } = even;

    for (let k = kept + 1, i = kept; k < kept + segments; k++) {
      const along = arc[kept] + (k - kept) * spacing;
      while (i < last - 1 && arc[i + 1] <= along) i++;
      const j = i + 1;
      const span = arc[j] - arc[i];
      const t = span > 0 ? (along - arc[i]) / span : 0;
      const dx = x[j] - x[i];
      const dy = y[j] - y[i];
      evenX[k] = x[i] + t * dx;
      evenY[k] = y[i] + t * dy;
      if (curved && span > 0) {
        // A cubic Hermite, written as its departure from the chord.
        const before = i > 0 ? i - 1 : i;
        const after = j < last ? j + 1 : j;
        const leaving = span / (arc[j] - arc[before]);
        const arriving = span / (arc[after] - arc[i]);
        const early = t * (1 - t) * (1 - t);
        const late = t * t * (1 - t);
        evenX[k] += early * ((x[j] - x[before]) * leaving - dx) - late * ((x[after] - x[i]) * arriving - dx);
        evenY[k] += early * ((y[j] - y[before]) * leaving - dy) - late * ((y[after] - y[i]) * arriving - dy);
      }
      evenVx[k] = vx[i] + t * (vx[j] - vx[i]);
      evenVy[k] = vy[i] + t * (vy[j] - vy[i]);
      evenMark[k] = mark[i] + t * (mark[j] - mark[i]);
    }
    for (let i = 0; i <= kept; i++) {
      even.copyPoint(i, channel, i);
      even.copyPoint(even.count - 1 - i, channel, last - i);
    }
    channel.swap(even);
    channel.spacing = spacing;
  }
}
