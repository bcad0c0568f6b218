import { type Channel, ScratchArray } from "./channel.ts";
import type { Ends } from "./ends.ts";
import type { ErodibilityGrid } from "./erodibility-grid.ts";
import { clamp, gaussian, type Point, smoothstep } from "../geometry/geometry.ts";
import type { MigrationLaw } from "./migration.ts";
import type { Tuning } from "./parameters.ts";
import type { Valley } from "./valley.ts";

/** The most that a point may drift in a step, as a fraction of the spacing. More would be unstable. */
export const DRIFT_CLAMP = 0.5;
export const VELOCITY_DAMPING = 0.92;
/**
 * Drift toward the softer bank, in widths per step, when one bank is the softest possible and the other is ordinary.
 */
const SOFT_BANK_DRIFT = 0.03;
/** How far from the centreline the banks are sampled, in widths. */
const BANK_DISTANCE = 1.5;
/** The ground is sampled only at every third point, since its grid is coarser than the river's spacing. */
const SAMPLE_EVERY = 3;
/** In widths along the river. A held bend stays still as far as its neck, or it would be cut off under the finger. */
const STILL_WITHIN = 30;
const FREE_BEYOND = 45;

export interface Displacement {
  index: number;
  /** The whole displacement at the middle of the impulse. */
  by: Point;
  /** The Gaussian's sigma, in points. */
  spread: number;
  /** The share that is moved at once. The rest arrives as velocity. */
  atOnce: number;
  mark: number;
  tag: number;
}

/**
 * Moves the channel's points by the migration law and by impulses, within the limits set by the ends, the ground and
 * the valley.
 */
export class Motion {
  /** The largest error in the spacing of the points before the last move, as a fraction of the spacing. */
  unevenness = 0;
  readonly #mobility = new ScratchArray();
  readonly #drift = new ScratchArray();
  readonly #bankDrift = new ScratchArray();
  readonly #banks = new ScratchArray();
  readonly #moveX = new ScratchArray();
  readonly #moveY = new ScratchArray();

  constructor(
    private readonly tuning: Tuning,
    private readonly law: MigrationLaw,
    private readonly ends: Ends,
    private readonly ground: ErodibilityGrid,
    private readonly valley: Valley,
  ) {}

  /** Returns the farthest that any point moved. The river does not migrate around the places in `heldAt`. */
  advance(channel: Channel, heldAt: readonly Point[]): number {
    const { count } = channel;
    const mobility = this.#mobility.take(count);
    const drift = this.#drift.take(count);
    const moveX = this.#moveX.take(count);
    const moveY = this.#moveY.take(count);
    this.ends.freedom(channel, mobility);
    this.valley.harden(channel, mobility);
    const bankDrift = this.ground.uniform ? undefined : this.#sampleBanks(channel, mobility);
    this.law(channel, mobility, drift);
    if (bankDrift) for (let i = 0; i < count; i++) drift[i] += bankDrift[i];
    for (const at of heldAt) this.#stillAround(channel, channel.closestTo(...at), drift);
    this.#alongNormals(channel, drift, moveX, moveY);

    if (channel.impulseStepsLeft > 0 || this.valley.bounded) {
      const freedom = mobility;
      this.ends.freedom(channel, freedom);
      if (channel.impulseStepsLeft > 0) addImpulseVelocity(channel, freedom, moveX, moveY);
      this.valley.resist(channel, freedom, moveX, moveY, this.tuning.migrationRate);
    }
    return displace(channel, moveX, moveY);
  }

  displaceAround(channel: Channel, { index, by: [byX, byY], spread, atOnce, mark, tag }: Displacement): void {
    const { count } = channel;
    const freedom = this.#mobility.take(count);
    const moveX = this.#moveX.take(count).fill(0, 0, count);
    const moveY = this.#moveY.take(count).fill(0, 0, count);
    this.ends.freedom(channel, freedom);
    const velocityShare = (1 - atOnce) * (1 - VELOCITY_DAMPING);
    for (let i = Math.max(0, Math.ceil(index - 4 * spread)); i < Math.min(count, index + 4 * spread); i++) {
      const weight = gaussian(i - index, spread);
      moveX[i] = weight * atOnce * freedom[i] * byX;
      moveY[i] = weight * atOnce * freedom[i] * byY;
      channel.vx[i] += weight * velocityShare * byX;
      channel.vy[i] += weight * velocityShare * byY;
      channel.addMark(i, weight * mark, tag);
    }
    channel.restartImpulseDecay();
    this.valley.resist(channel, freedom, moveX, moveY, 0);
    displace(channel, moveX, moveY);
  }

  #stillAround({ count, spacing }: Channel, index: number, drift: Float64Array): void {
    const widthsPerPoint = spacing / this.tuning.width;
    for (let i = 0; i < count; i++)
      drift[i] *= smoothstep(STILL_WITHIN, FREE_BEYOND, Math.abs(i - index) * widthsPerPoint);
  }

  #alongNormals(
    { x, y, count, spacing }: Channel,
    drift: Float64Array,
    moveX: Float64Array,
    moveY: Float64Array,
  ): void {
    const limit = DRIFT_CLAMP * spacing;
    const { pinned } = this.ends;
    let shortest = 2 * spacing;
    let longest = 2 * spacing;
    // Each point is read once and handed on, since V8 checks the bounds at every read.
    let beforeX = x[0];
    let beforeY = y[0];
    let hereX = beforeX;
    let hereY = beforeY;
    for (let i = 0; i < count; i++) {
      const after = i + 1 < count ? i + 1 : i;
      const afterX = x[after];
      const afterY = y[after];
      const tangentX = afterX - beforeX;
      const tangentY = afterY - beforeY;
      beforeX = hereX;
      beforeY = hereY;
      hereX = afterX;
      hereY = afterY;
      const span = Math.sqrt(tangentX * tangentX + tangentY * tangentY);
      const sideways = clamp(drift[i], -limit, limit) / (span > 0 ? span : 1);
      moveX[i] = sideways * tangentY;
      moveY[i] = -sideways * tangentX;
      if ((span < shortest || span > longest) && i > pinned && i < count - 1 - pinned) {
        if (span < shortest) shortest = span;
        else longest = span;
      }
    }
    this.unevenness = Math.max(longest / (2 * spacing) - 1, 1 - shortest / (2 * spacing));
  }

  /** Scales mobility by the two banks' erodibility, and returns the drift toward the softer. */
  #sampleBanks({ x, y, count, spacing }: Channel, mobility: Float64Array): Float64Array {
    const { width } = this.tuning;
    const bankDrift = this.#bankDrift.take(count).fill(0, 0, count);
    const reach = (BANK_DISTANCE * width) / (2 * spacing);
    const banks = this.#banks.take(2 * count);
    let length = 0;
    for (let i = 1; i < count - 1; i += SAMPLE_EVERY) {
      const offsetX = (y[i + 1] - y[i - 1]) * reach;
      const offsetY = (x[i - 1] - x[i + 1]) * reach;
      banks[length++] = x[i] + offsetX;
      banks[length++] = y[i] + offsetY;
      banks[length++] = x[i] - offsetX;
      banks[length++] = y[i] - offsetY;
    }
    this.ground.sample(banks, length);

    let lastErodibility = 1;
    let lastAttraction = 0;
    for (let i = 1, at = 0; at < length; i += SAMPLE_EVERY, at += 4) {
      const erodibility = (banks[at] + banks[at + 2]) / 2;
      const attraction = SOFT_BANK_DRIFT * width * (banks[at + 1] - banks[at + 3]);
      for (let back = 0; back < SAMPLE_EVERY && back <= i; back++) {
        const share = back / SAMPLE_EVERY;
        bankDrift[i - back] = mobility[i - back] * (attraction + share * (lastAttraction - attraction));
        mobility[i - back] *= erodibility + share * (lastErodibility - erodibility);
      }
      lastErodibility = erodibility;
      lastAttraction = attraction;
    }
    return bankDrift;
  }
}

/** Adds the velocity left by past impulses to this step's moves, and damps it. */
function addImpulseVelocity(channel: Channel, freedom: Float64Array, moveX: Float64Array, moveY: Float64Array): void {
  const { vx, vy, count } = channel;
  const kept = --channel.impulseStepsLeft > 0 ? VELOCITY_DAMPING : 0;
  for (let i = 0; i < count; i++) {
    moveX[i] += freedom[i] * vx[i];
    moveY[i] += freedom[i] * vy[i];
    // Snapped to zero on the way down, since subnormal numbers are slow.
    vx[i] = Math.abs(vx[i]) > 1e-30 ? vx[i] * kept : 0;
    vy[i] = Math.abs(vy[i]) > 1e-30 ? vy[i] * kept : 0;
  }
}

function displace({ x, y, count }: Channel, moveX: Float64Array, moveY: Float64Array): number {
  let farthest = 0;
  for (let i = 0; i < count; i++) {
    const dx = moveX[i];
    const dy = moveY[i];
    const squared = dx * dx + dy * dy;
    if (squared > farthest) farthest = squared;
    x[i] += dx;
    y[i] += dy;
  }
  return Math.sqrt(farthest);
}
