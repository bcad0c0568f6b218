import { type Channel, Scratch } from "./channel.ts";
import type { Ends } from "./ends.ts";
import { clamp, gaussian, norm, type Point } from "./geometry.ts";
import type { Ground } from "./ground.ts";
import type { MigrationLaw } from "./migration.ts";
import type { Tuning } from "./tuning.ts";
import type { Valley } from "./valley.ts";

/** The most that a point drifts in a step, as a fraction of the spacing. More would step over the resolution. */
export const DRIFT_CLAMP = 0.5;
export const VELOCITY_DAMPING = 0.92;
/** The softest ground erodes this many times faster than ordinary ground. */
const SOFTEST = 3.5;
/** Drift toward the softer bank, in widths per step, were one bank the softest and the other ordinary. */
const SOFT_BANK_DRAW = 0.03;
/** How far to each side the banks are felt, in widths. */
const BANK = 1.5;
/** A mark fades over about two minutes, long enough for most bends to become lakes. */
const MARK_KEPT = 1 - 1 / 7200;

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
  readonly #freedom = new Scratch();
  readonly #mobility = new Scratch();
  readonly #drift = new Scratch();
  readonly #draw = new Scratch();

  constructor(
    private readonly tuning: Tuning,
    private readonly law: MigrationLaw,
    private readonly ends: Ends,
    private readonly ground: Ground,
    private readonly valley: Valley,
  ) {}

  /** Returns the farthest that any point moved. */
  advance(channel: Channel): number {
    const { x, y, vx, vy, mark, count } = channel;
    const freedom = this.#freedom.take(count);
    const mobility = this.#mobility.take(count);
    const drift = this.#drift.take(count);
    const draw = this.#draw.take(count).fill(0, 0, count);
    this.ends.freedom(channel, freedom);
    mobility.set(freedom.subarray(0, count));
    this.valley.harden(channel, mobility);
    if (!this.ground.uniform) this.#feelBanks(channel, mobility, draw);
    this.law(channel, mobility, drift);

    const limit = DRIFT_CLAMP * channel.spacing;
    const rate = this.tuning.migrationRate;
    let farthest = 0;
    let beforeX = x[0];
    let beforeY = y[0];
    for (let i = 0; i < count; i++) {
      const after = i + 1 < count ? i + 1 : i;
      const tangentX = x[after] - beforeX;
      const tangentY = y[after] - beforeY;
      const aside = clamp(drift[i] + draw[i], -limit, limit) / (norm(tangentX, tangentY) || 1);
      const moveX = aside * tangentY + freedom[i] * vx[i];
      const moveY = freedom[i] * vy[i] - aside * tangentX;
      beforeX = x[i];
      beforeY = y[i];
      this.valley.move(channel, i, moveX, moveY, freedom[i] * rate);
      farthest = Math.max(farthest, moveX * moveX + moveY * moveY);
      vx[i] = faded(vx[i], VELOCITY_DAMPING);
      vy[i] = faded(vy[i], VELOCITY_DAMPING);
      mark[i] = faded(mark[i], MARK_KEPT);
    }
    return Math.sqrt(farthest);
  }

  shove(channel: Channel, { index, by: [byX, byY], spread, atOnce, mark }: Shove): void {
    const freedom = this.#freedom.take(channel.count);
    this.ends.freedom(channel, freedom);
    const later = (1 - atOnce) * (1 - VELOCITY_DAMPING);
    for (let i = Math.max(0, Math.ceil(index - 4 * spread)); i < Math.min(channel.count, index + 4 * spread); i++) {
      const weight = gaussian(i - index, spread);
      const now = weight * atOnce * freedom[i];
      this.valley.move(channel, i, now * byX, now * byY, 0);
      channel.vx[i] += weight * later * byX;
      channel.vy[i] += weight * later * byY;
      channel.mark[i] = Math.max(channel.mark[i], weight * mark);
    }
  }

  #feelBanks(channel: Channel, mobility: Float64Array, draw: Float64Array): void {
    const { x, y, count, spacing } = channel;
    const { width } = this.tuning;
    const reach = (BANK * width) / (2 * spacing);
    for (let i = 1; i < count - 1; i++) {
      const asideX = (y[i + 1] - y[i - 1]) * reach;
      const asideY = (x[i - 1] - x[i + 1]) * reach;
      const left = this.ground.softness(x[i] + asideX, y[i] + asideY);
      const right = this.ground.softness(x[i] - asideX, y[i] - asideY);
      draw[i] = mobility[i] * SOFT_BANK_DRAW * width * (left - right);
      mobility[i] *= 1 + ((SOFTEST - 1) * (left + right)) / 2;
    }
  }
}

/** Snaps to zero on the way down, since subnormal numbers are slow. */
function faded(value: number, kept: number): number {
  return Math.abs(value) > 1e-30 ? value * kept : 0;
}
