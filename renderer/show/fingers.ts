import type { Command, Contact } from "../protocol.ts";
import { norm } from "../river/geometry.ts";
import { Allowance } from "./allowance.ts";

export const MOST_FINGERS = 20;
/** Distances are fractions of the picture, and times are in milliseconds. */
const PALM = 0.02;
const JITTER = 0.003;
const DRAG_INTERVAL = 50;
/** Nobody holds one finger down this long: it is a coin, a drip or a fault. */
const STUCK_AFTER = 120_000;
/** A position this near the last, and this soon after it, is the same finger moving. */
const STREAM_REACH = 0.06;
const STREAM_GAP = 200;

type Press = Omit<Extract<Command, { type: "perturb" }>, "type">;

interface Finger {
  x: number;
  y: number;
  /** Where and when it last moved the river. */
  acted: { x: number; y: number; at: number };
  since: number;
  seen: number;
  /** Part of a palm, whose first contact speaks for it. */
  silent: boolean;
}

/** Turns the contacts on one surface into taps and drags, at a rate that the river can take. */
export class Fingers {
  readonly #down = new Map<string | number, Finger>();
  readonly #taps = new Allowance(10, 2 * MOST_FINGERS);
  readonly #drags = new Allowance(200, MOST_FINGERS);
  #streams = 0;

  constructor(private readonly submit: (command: Command) => void) {}

  contact({ id, phase, x, y }: Contact, now: number): void {
    if (phase !== "move") this.lift(id);
    if (phase === "down" || this.#down.has(id)) this.touch(id, { x, y, strength: 1 }, now);
  }

  /** A finger lands, or moves if it is down already. Returns false if it was past a limit. */
  touch(id: string | number, press: Press, now: number): boolean {
    const finger = this.#down.get(id);
    if (!finger) return this.#land(id, press, now);
    const { x, y } = press;
    Object.assign(finger, { x, y, seen: now });
    const { acted } = finger;
    const moved = norm(x - acted.x, y - acted.y) >= JITTER && now - acted.at >= DRAG_INTERVAL;
    if (moved && !finger.silent && now - finger.since < STUCK_AFTER && this.#drags.take(now)) {
      finger.acted = { x, y, at: now };
      this.submit({ type: "drag", ...press });
    }
    return true;
  }

  lift(id: string | number): void {
    this.#down.delete(id);
  }

  /** A position from a pad that says neither which finger it is nor when it lifts. */
  stream(press: Press, now: number): boolean {
    let nearest: string | number = this.#streams++;
    let least = STREAM_REACH;
    for (const [id, finger] of this.#down) {
      const distance = norm(press.x - finger.x, press.y - finger.y);
      if (now - finger.seen > STREAM_GAP) this.lift(id);
      else if (distance < least) [nearest, least] = [id, distance];
    }
    return this.touch(nearest, press, now);
  }

  #land(id: string | number, press: Press, now: number): boolean {
    const { x, y } = press;
    for (const [other, { since }] of this.#down) {
      if (this.#down.size >= MOST_FINGERS && now - since >= STUCK_AFTER) this.lift(other);
    }
    if (this.#down.size >= MOST_FINGERS) return false;
    const silent = [...this.#down.values()].some(
      (other) => now - other.since < STUCK_AFTER && norm(x - other.x, y - other.y) < PALM,
    );
    if (!silent && !this.#taps.take(now)) return false;
    this.#down.set(id, { x, y, acted: { x, y, at: now }, since: now, seen: now, silent });
    if (!silent) this.submit({ type: "perturb", ...press });
    return true;
  }
}
