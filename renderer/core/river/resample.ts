import { Channel, MAX_POINTS, type POINT_FIELDS, ScratchArray } from "./channel.ts";
import { norm } from "./geometry.ts";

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
    if (channel.marked)
      for (let k = first; k < end; k++) even.markColour[k] = channel.markColour[Math.round(places[k])];
    else even.markColour.fill(0, 0, even.count);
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
    const start = arc[first - 1];
    for (let k = first, i = first - 1; k < end; k++) {
      const along = start + (k - first + 1) * spacing;
      while (i < last - 1 && arc[i + 1] <= along) i++;
      const j = i + 1;
      const before = i > 0 ? i - 1 : i;
      const after = j < last ? j + 1 : j;
      // Each value is read once, since V8 would check its bounds at every read.
      const from = arc[i];
      const to = arc[j];
      const span = to - from;
      const behind = to - arc[before];
      const ahead = arc[after] - from;
      // One division gives all three reciprocals.
      const shared = span > 0 ? 1 / (span * behind * ahead) : 0;
      const t = (along - from) * behind * ahead * shared;
      // A cubic Hermite, written as its departure from the chord.
      const early = t * (1 - t) * (1 - t);
      const late = t * t * (1 - t);
      const chord = t - early + late;
      const leaving = early * span * span * ahead * shared;
      const arriving = late * span * span * behind * shared;
      const fromX = x[i];
      const fromY = y[i];
      const toX = x[j];
      const toY = y[j];
      evenX[k] = fromX + chord * (toX - fromX) + leaving * (toX - x[before]) - arriving * (x[after] - fromX);
      evenY[k] = fromY + chord * (toY - fromY) + leaving * (toY - y[before]) - arriving * (y[after] - fromY);
      places[k] = i + t;
    }
  }
}

function interpolate(values: Float64Array, places: Float64Array, first: number, end: number, into: Float64Array): void {
  for (let k = first; k < end; k++) {
    const i = places[k] | 0;
    into[k] = values[i] + (places[k] - i) * (values[i + 1] - values[i]);
  }
}
