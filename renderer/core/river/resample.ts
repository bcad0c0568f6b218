import { Channel, MAX_POINTS, type POINT_FIELDS, ScratchArray } from "./channel.ts";
import { norm } from "../geometry/geometry.ts";

/** The point count of linear re-spacing. */
export const LINEAR_COUNT = 400;
const FEWEST_SEGMENTS = 4;

/** Puts a channel's points back at even intervals along it. The end points stay where they are. */
export class Resampler {
  readonly #spare = new Channel();
  readonly #arc = new ScratchArray();
  readonly #places = new ScratchArray();

  /** Resamples along straight segments, to a fixed number of points. */
  linear(channel: Channel): void {
    this.#resample(channel, this.#measure(channel), LINEAR_COUNT - 1, 0, false);
  }

  /**
   * Resamples along a Catmull-Rom spline, which keeps the curvature that straight segments would lose. The `pinned`
   * points at each end do not move.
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
    for (let i = 1, along = 0; i < count; i++) {
      along += norm(x[i] - x[i - 1], y[i] - y[i - 1]);
      arc[i] = along;
    }
    return arc;
  }

  #resample(channel: Channel, arc: Float64Array, segments: number, kept: number, curved: boolean): void {
    const last = channel.count - 1;
    const spacing = (arc[last - kept] - arc[kept]) / segments;
    const even = this.#spare;
    even.resize(segments + 1 + 2 * kept);
    const first = kept + 1;
    const end = kept + segments;
    const places = this.#places.take(even.count);
    if (curved) this.#alongSpline(channel, arc, spacing, first, end, places);
    else {
      for (let k = first, i = kept; k < end; k++) {
        const along = arc[kept] + (k - kept) * spacing;
        while (i < last - 1 && arc[i + 1] <= along) i++;
        places[k] = i + (arc[i + 1] > arc[i] ? (along - arc[i]) / (arc[i + 1] - arc[i]) : 0);
      }
    }
    const interpolateField = (name: (typeof POINT_FIELDS)[number], inUse: boolean): void => {
      if (inUse) interpolate(channel[name], places, first, end, even[name]);
      else even[name].fill(0, 0, even.count);
    };
    if (!curved) for (const name of ["x", "y"] as const) interpolateField(name, true);
    interpolateField("vx", channel.impulseStepsLeft > 0);
    interpolateField("vy", channel.impulseStepsLeft > 0);
    interpolateField("mark", channel.marked);
    // A colour is an index, so it cannot be blended.
    if (channel.marked) for (let k = first; k < end; k++) even.tag[k] = channel.tag[Math.round(places[k])];
    else even.tag.fill(0, 0, even.count);
    for (let i = 0; i <= kept; i++) {
      even.copyPoint(i, channel, i);
      even.copyPoint(even.count - 1 - i, channel, last - i);
    }
    channel.swap(even);
    channel.spacing = spacing;
  }

  /** Writes the new points, and the place of each as a fractional index of the old. */
  #alongSpline(
    { x, y, count }: Channel,
    arc: Float64Array,
    spacing: number,
    first: number,
    end: number,
    places: Float64Array,
  ): void {
    const { x: evenX, y: evenY } = this.#spare;
    const last = count - 1;
    let k = first;
    let i = first - 1;
    // Each value is read once and handed on to the next segment, since V8 checks its bounds at every read.
    let from = arc[i];
    let fromX = x[i];
    let fromY = y[i];
    let to = arc[i + 1];
    let toX = x[i + 1];
    let toY = y[i + 1];
    const before = Math.max(i - 1, 0);
    let leavingX = (toX - x[before]) / (to - arc[before] || 1);
    let leavingY = (toY - y[before]) / (to - arc[before] || 1);
    for (let along = from + spacing; k < end && i < last; i++) {
      const after = i + 1 < last ? i + 2 : last;
      const next = arc[after];
      const nextX = x[after];
      const nextY = y[after];
      const perLength = next > from ? 1 / (next - from) : 0;
      const arrivingX = (nextX - fromX) * perLength;
      const arrivingY = (nextY - fromY) * perLength;
      for (; along < to && k < end; along += spacing, k++) {
        // A cubic Hermite, whose slopes are per unit of length.
        const passed = along - from;
        const t = passed / (to - from);
        const chord = t * t * (3 - 2 * t);
        const early = passed * (1 - t) * (1 - t);
        const late = passed * t * (1 - t);
        evenX[k] = fromX + chord * (toX - fromX) + early * leavingX - late * arrivingX;
        evenY[k] = fromY + chord * (toY - fromY) + early * leavingY - late * arrivingY;
        places[k] = i + t;
      }
      from = to;
      fromX = toX;
      fromY = toY;
      to = next;
      toX = nextX;
      toY = nextY;
      leavingX = arrivingX;
      leavingY = arrivingY;
    }
  }
}

function interpolate(values: Float64Array, places: Float64Array, first: number, end: number, into: Float64Array): void {
  for (let k = first; k < end; k++) {
    const i = places[k] | 0;
    into[k] = values[i] + (places[k] - i) * (values[i + 1] - values[i]);
  }
}
