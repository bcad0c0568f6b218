import { type Channel, Scratch } from "./channel.ts";
import type { Ends } from "./ends.ts";
import { clamp, gaussian, type Point } from "./geometry.ts";
import type { Ground } from "./ground.ts";
import type { MigrationLaw } from "./migration.ts";
import type { Tuning } from "./tuning.ts";
import type { Valley } from "./valley.ts";

/** The most that a point drifts in a step, as a fraction of the spacing. More would step over the resolution. */
export const DRIFT_CLAMP = 0.5;
export const VELOCITY_DAMPING = 0.92;
/** Drift toward the softer bank, in widths per step, were one bank the softest and the other ordinary. */
const SOFT_BANK_DRAW = 0.03;
/** How far to each side the banks are felt, in widths. */
const BANK = 1.5;
/** The ground is felt at every so many points, since it is coarser than the river. */
const FEEL_EVERY = 3;

export interface Shove {
  index: number;
  /** The whole displacement at the middle of the impulse. */
  by: Point;
  /** The Gaussian's sigma, in points. */
  spread: number;
  /** The share that is moved at once. The rest arrives as velocity. */
  atOnce: number;
  mark: number;
}

/** Moves the channel's points: by the migration law, by impulses, and within what ends, ground and valley allow. */
export class Motion {
  /** The most that any stretch was longer or shorter than its spacing before the last move, as a fraction. */
  unevenness = 0;
  readonly #mobility = new Scratch();
  readonly #drift = new Scratch();
  readonly #draw = new Scratch();
  readonly #banks = new Scratch();
  readonly #moveX = new Scratch();
  readonly #moveY = new Scratch();

  constructor(
    private readonly tuning: Tuning,
    private readonly law: MigrationLaw,
    private readonly ends: Ends,
    private readonly ground: Ground,
    private readonly valley: Valley,
  ) {}

  /** Returns the farthest that any point moved. */
  advance(channel: Channel): number {
    const { count } = channel;
    const mobility = this.#mobility.take(count);
    const drift = this.#drift.take(count);
    const moveX = this.#moveX.take(count);
    const moveY = this.#moveY.take(count);
    this.ends.freedom(channel, mobility);
    this.valley.harden(channel, mobility);
    const draw = this.ground.uniform ? undefined : this.#feelBanks(channel, mobility);
    this.law(channel, mobility, drift);
    if (draw) for (let i = 0; i < count; i++) drift[i] += draw[i];
    this.#alongNormals(channel, drift, moveX, moveY);

    if (channel.stirred > 0 || this.valley.bounded) {
      const freedom = mobility;
      this.ends.freedom(channel, freedom);
      if (channel.stirred > 0) coast(channel, freedom, moveX, moveY);
      this.valley.resist(channel, freedom, moveX, moveY, this.tuning.migrationRate);
    }
    return displace(channel, moveX, moveY);
  }

  shove(channel: Channel, { index, by: [byX, byY], spread, atOnce, mark }: Shove): void {
    const { count } = channel;
    const freedom = this.#mobility.take(count);
    const moveX = this.#moveX.take(count).fill(0, 0, count);
    const moveY = this.#moveY.take(count).fill(0, 0, count);
    this.ends.freedom(channel, freedom);
    const later = (1 - atOnce) * (1 - VELOCITY_DAMPING);
    for (let i = Math.max(0, Math.ceil(index - 4 * spread)); i < Math.min(count, index + 4 * spread); i++) {
      const weight = gaussian(i - index, spread);
      moveX[i] = weight * atOnce * freedom[i] * byX;
      moveY[i] = weight * atOnce * freedom[i] * byY;
      channel.vx[i] += weight * later * byX;
      channel.vy[i] += weight * later * byY;
      channel.mark[i] = Math.max(channel.mark[i], weight * mark);
    }
    channel.stir();
    channel.marked ||= mark > 0;
    this.valley.resist(channel, freedom, moveX, moveY, 0);
    displace(channel, moveX, moveY);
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
    for (let i = 0; i < count; i++) {
      const before = i > 0 ? i - 1 : i;
      const after = i + 1 < count ? i + 1 : i;
      const tangentX = x[after] - x[before];
      const tangentY = y[after] - y[before];
      const span = Math.sqrt(tangentX * tangentX + tangentY * tangentY);
      const aside = clamp(drift[i], -limit, limit) / (span > 0 ? span : 1);
      moveX[i] = aside * tangentY;
      moveY[i] = -aside * tangentX;
      if ((span < shortest || span > longest) && i > pinned && i < count - 1 - pinned) {
        if (span < shortest) shortest = span;
        else longest = span;
      }
    }
    this.unevenness = Math.max(longest / (2 * spacing) - 1, 1 - shortest / (2 * spacing));
  }

  /** Scales mobility by the two banks' erodibility, and returns the drift toward the softer. */
  #feelBanks({ x, y, count, spacing }: Channel, mobility: Float64Array): Float64Array {
    const { width } = this.tuning;
    const draw = this.#draw.take(count).fill(0, 0, count);
    const reach = (BANK * width) / (2 * spacing);
    const banks = this.#banks.take(2 * count);
    let length = 0;
    for (let i = 1; i < count - 1; i += FEEL_EVERY) {
      const asideX = (y[i + 1] - y[i - 1]) * reach;
      const asideY = (x[i - 1] - x[i + 1]) * reach;
      banks[length++] = x[i] + asideX;
      banks[length++] = y[i] + asideY;
      banks[length++] = x[i] - asideX;
      banks[length++] = y[i] - asideY;
    }
    this.ground.feel(banks, length);

    let lastEase = 1;
    let lastLure = 0;
    for (let i = 1, at = 0; at < length; i += FEEL_EVERY, at += 4) {
      const ease = (banks[at] + banks[at + 2]) / 2;
      const lure = SOFT_BANK_DRAW * width * (banks[at + 1] - banks[at + 3]);
      for (let back = 0; back < FEEL_EVERY && back <= i; back++) {
        const share = back / FEEL_EVERY;
        draw[i - back] = mobility[i - back] * (lure + share * (lastLure - lure));
        mobility[i - back] *= ease + share * (lastEase - ease);
      }
      lastEase = ease;
      lastLure = lure;
    }
    return draw;
  }
}

/** Adds what is left of past impulses. */
function coast(channel: Channel, freedom: Float64Array, moveX: Float64Array, moveY: Float64Array): void {
  const { vx, vy, count } = channel;
  const kept = --channel.stirred > 0 ? VELOCITY_DAMPING : 0;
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
