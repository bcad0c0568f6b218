import { isStaff } from "../events/actor.ts";
import type { ShowEvent } from "../events/events.ts";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import type { TrayItem } from "../visitors/trays.ts";

/** A touch after this long without one is taken to be a new visitor's. */
export const VISIT_GAP = ticks(45);

/** Touches with no gap of `VISIT_GAP` between them, by however many people. Nothing in it says who they were. */
export interface Visit {
  /** Of its first touch. */
  tick: number;
  time: number;
  /** From its first touch to its last. */
  seconds: number;
  touches: number;
  /** How often each tool was used. */
  tools: Record<TrayItem, number>;
  /** That of the captions at its last touch. */
  language: string;
}

/** Groups visitors' events into visits. */
export class VisitCounter {
  #latest: Visit | undefined;
  #last = { tick: -Infinity, time: -Infinity };
  #changed = new Set<Visit>();

  onEvent(event: ShowEvent, time: number, language: string): void {
    const isUse = event.type === "touch" || event.type === "tool" || event.type === "rock" || event.type === "language";
    if (!isUse || isStaff(event.actor)) return;
    const { tick } = event;
    // Ticks stop during a pause, and a clock can be put back, so the longer of the two counts.
    const secondsSince = (then: { tick: number; time: number }): number =>
      Math.max((tick - then.tick) / TICKS_PER_SECOND, Math.floor((time - then.time) / 1000));
    if (!this.#latest || ticks(secondsSince(this.#last)) >= VISIT_GAP)
      this.#latest = { tick, time, seconds: 0, touches: 0, tools: { town: 0, levee: 0, dig: 0, flood: 0 }, language };
    const visit = this.#latest;
    this.#last = { tick, time };
    Object.assign(visit, { seconds: secondsSince(visit), language });
    if (event.type === "tool") visit.tools[event.name]++;
    else visit.touches++;
    this.#changed.add(visit);
  }

  /** A visit that goes on is returned again each time it changes, so that a power cut loses little of it. */
  takeChanged(): Visit[] {
    const changed = structuredClone([...this.#changed]);
    this.#changed.clear();
    return changed;
  }
}
