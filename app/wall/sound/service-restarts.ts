import { type BackOff, backOffMs } from "../../system/supervisor/back-off.ts";
import type { Clock } from "../../system/time/clock.ts";

const BACK_OFF: BackOff = { firstMs: 5000, maxMs: 30_000 };

/** Restarts the audio service, less and less often, for as long as no sound can be played. */
export class ServiceRestarts {
  #restarts = 0;
  #waitingSince = 0;

  constructor(
    private readonly clock: Clock,
    private readonly restart: () => void,
  ) {}

  /** Call often. */
  update(failing: boolean): void {
    const now = this.clock.elapsed();
    if (failing && now - this.#waitingSince < backOffMs(BACK_OFF, this.#restarts + 1)) return;
    this.#waitingSince = now;
    this.#restarts = failing ? this.#restarts + 1 : 0;
    if (failing) this.restart();
  }
}
