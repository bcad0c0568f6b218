import { ticks } from "../river/clock.ts";
import { type DeepTime, deposit, noDeepTime } from "./deep-time.ts";
import type { Stratum } from "./strata.ts";

/** How far back the floodplain shows single scars. Older land is deep time. */
export const WINDOW = ticks(600);

export interface PastState {
  deep: DeepTime;
  /** Oldest first. */
  strata: Stratum[];
}

/** All that any picture of the land is made from. Its size does not grow with the length of the show. */
export class Past implements PastState {
  readonly deep: DeepTime;
  readonly strata: Stratum[] = [];

  constructor({ deep, strata }: PastState = { deep: noDeepTime(), strata: [] }) {
    this.deep = deep;
    this.add(strata);
  }

  add(strata: readonly Stratum[]): void {
    for (const stratum of strata) {
      this.strata.push(stratum);
      deposit(this.deep, stratum);
    }
    if (strata.length > 0) this.strata.splice(0, this.#indexAfter(strata[strata.length - 1].tick - WINDOW));
  }

  /** The strata later than one tick, up to and including another. */
  between(after: number, until = Infinity): Stratum[] {
    return this.strata.slice(this.#indexAfter(after), this.#indexAfter(until));
  }

  /** The river's course at a tick, or failing that the earliest there is. */
  scarAt(tick: number): Stratum | undefined {
    for (let i = this.#indexAfter(tick) - 1; i >= 0; i--) if (this.strata[i].kind === "scar") return this.strata[i];
    return this.strata.find(({ kind }) => kind === "scar");
  }

  #indexAfter(tick: number): number {
    return this.strata.findLastIndex((stratum) => stratum.tick <= tick) + 1;
  }
}
