import type { Command, Contact, Position } from "../protocol.ts";
import { norm } from "../river/geometry.ts";
import { Allowance } from "./allowance.ts";

export const MOST_FINGERS = 20;
/** Distances are fractions of the picture, and times are in milliseconds. */
const PALM = 0.02;
const JITTER = 0.003;
const DRAG_INTERVAL = 50;
/** Nobody holds or taps one spot for this long: it is a coin, a drip or a fault. */
const STUCK_AFTER = 60_000;
/** A spot that has been left alone for this long is forgotten. */
const SPOT_MEMORY = 600_000;
const MOST_SPOTS = 64;
/** A position this near the last, and this soon after it, is the same finger moving. */
const STREAM_REACH = 0.06;
const STREAM_GAP = 200;

type Press = Omit<Extract<Command, { type: "perturb" }>, "type">;

interface Finger extends Position {
  /** Where and when it last moved the river. */
  acted: Position & { at: number };
  /** The spot that it has stayed near, and since when. */
  resting: Position & { since: number };
  seen: number;
  /** Part of a palm, whose first contact speaks for it. */
  silent: boolean;
}

const apart = (a: Position, b: Position): number => norm(a.x - b.x, a.y - b.y);
const stuck = ({ resting }: Finger, now: number): boolean => now - resting.since >= STUCK_AFTER;

/** Turns the contacts on one surface into taps and drags, at a rate that the river can take. */
export class Fingers {
  readonly #down = new Map<string | number, Finger>();
  readonly #taps = new Allowance(10, 2 * MOST_FINGERS);
  readonly #drags = new Allowance(200, MOST_FINGERS);
  /** Where contacts have landed lately, to catch a fault that keeps landing in one place. */
  #spots: (Position & { since: number; seen: number; landings: number })[] = [];
  #streams = 0;

  constructor(private readonly submit: (command: Command) => void) {}

  contact({ id, phase, x, y }: Contact, now: number): void {
    if (phase !== "move") this.lift(id);
    if (phase === "down" || this.#down.has(id)) this.touch(id, { x, y, strength: 1 }, now);
  }

  /** A finger lands, or moves if it is down already. Returns false if it was past a limit. */
  touch(id: string | number, press: Press, now: number): boolean {
    return this.#down.has(id) ? this.#move(id, press, now) : this.#land(id, press, now, this.#restingSince(press, now));
  }

  lift(id: string | number): void {
    this.#down.delete(id);
  }

  /** A position from a pad that says neither which finger it is nor when it lifts. A cue may repeat one for ever. */
  stream(press: Press, now: number): boolean {
    let nearest: string | number | undefined;
    let least = STREAM_REACH;
    for (const [id, finger] of this.#down) {
      if (now - finger.seen > STREAM_GAP) this.lift(id);
      else if (apart(press, finger) < least) [nearest, least] = [id, apart(press, finger)];
    }
    return nearest === undefined ? this.#land(this.#streams++, press, now, now) : this.#move(nearest, press, now);
  }

  #move(id: string | number, press: Press, now: number): boolean {
    const finger = this.#down.get(id)!;
    const { x, y } = press;
    Object.assign(finger, { x, y, seen: now });
    if (apart(press, finger.resting) > PALM) finger.resting = { x, y, since: now };
    const moved = apart(press, finger.acted) >= JITTER && now - finger.acted.at >= DRAG_INTERVAL;
    if (moved && !finger.silent && !stuck(finger, now) && this.#drags.take(now)) {
      finger.acted = { x, y, at: now };
      this.submit({ type: "drag", ...press });
    }
    return true;
  }

  #land(id: string | number, press: Press, now: number, since: number): boolean {
    const { x, y } = press;
    for (const [other, finger] of this.#down)
      if (this.#down.size >= MOST_FINGERS && stuck(finger, now)) this.lift(other);
    if (this.#down.size >= MOST_FINGERS) return false;
    const silent = [...this.#down.values()].some((other) => !stuck(other, now) && apart(press, other) < PALM);
    const finger = { x, y, acted: { x, y, at: now }, resting: { x, y, since }, seen: now, silent };
    const taps = !silent && !stuck(finger, now);
    if (taps && !this.#taps.take(now)) return false;
    this.#down.set(id, finger);
    if (taps) this.submit({ type: "perturb", ...press });
    return true;
  }

  /** People do not hit one exact spot five times running. A contact that does has been there since the first. */
  #restingSince({ x, y }: Position, now: number): number {
    const recent = this.#spots.filter(({ seen }) => now - seen < SPOT_MEMORY);
    const spot = recent.find((one) => apart(one, { x, y }) < 2 * JITTER) ?? {
      x,
      y,
      since: now,
      seen: now,
      landings: 0,
    };
    spot.seen = now;
    this.#spots = [spot, ...recent.filter((one) => one !== spot)].slice(0, MOST_SPOTS);
    return ++spot.landings > 5 ? spot.since : now;
  }
}
