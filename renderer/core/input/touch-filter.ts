import type { Actor } from "../events/actor.ts";
import type { SubmitCommand } from "../commands/commands.ts";
import { norm } from "../geometry/geometry.ts";
import type { Position } from "../geometry/world.ts";
import { type Contact, KEYBOARD_CONTACT_ID, MOUSE_CONTACT_ID } from "./contact.ts";
import { TokenBucket } from "../basics/token-bucket.ts";

const MAX_FINGERS = 20;

// Distances are fractions of the picture.

/** Contacts closer together than this are one palm. */
const PALM_RADIUS = 0.02;
/** A move shorter than this is sensor noise. */
const JITTER = 0.003;
const DRAG_INTERVAL_MS = 50;
/** Nobody holds or taps one spot for this long. It is a coin, a drop of water or a faulty sensor. */
export const STUCK_AFTER_MS = 60_000;
/** People do not hit exactly the same spot more often than this, except with a mouse that stays where it is. */
const MAX_LANDINGS_ON_A_SPOT = 5;
const MAX_CLICKS_ON_A_SPOT = 50;
const SPOT_MEMORY_MS = 600_000;
const MAX_SPOTS = 64;
/** A streamed position this near the last one, and this soon after it, is the same finger. */
const STREAM_MAX_JUMP = 0.06;
const STREAM_MAX_GAP_MS = 200;

/** Some trackers give a moving finger a new id. A contact this soon after a lift, and near it, is the same finger. */
const NEW_ID_MAX_GAP_MS = 150;

type FingerId = string | number;
export type TouchPoint = Position & { strength: number; held?: boolean };

interface Finger extends Position {
  actor: Actor;
  lastSeen: number;
  /** Where and when it last sent a command. */
  lastCommand: Position & { at: number };
  /** The spot that it has stayed near, and since when. */
  resting: Position & { since: number };
  /** Of a palm's contacts, only the first sends commands. */
  partOfPalm: boolean;
  hasDragged: boolean;
}

/** A place where contacts have landed recently. */
type Spot = Position & { firstLanding: number; lastLanding: number; landings: number };

const distanceBetween = (a: Position, b: Position): number => norm(a.x - b.x, a.y - b.y);
const isStuck = ({ resting }: Finger, now: number): boolean => now - resting.since >= STUCK_AFTER_MS;

/** Turns one surface's raw contacts into taps and drags. It limits their rate, and ignores palms and stuck contacts. */
export class TouchFilter {
  readonly #fingers = new Map<FingerId, Finger>();
  readonly #tapLimit = new TokenBucket({ perSecond: 10, burst: 2 * MAX_FINGERS });
  readonly #dragLimit = new TokenBucket({ perSecond: 200, burst: MAX_FINGERS });
  #justLifted: { id: FingerId; finger: Finger; at: number }[] = [];
  #spots: Spot[] = [];
  #nextStreamId = 0;

  constructor(
    /** The display, sender or tracker. Each finger on it becomes an actor of its own. */
    private readonly surface: Actor,
    private readonly submit: SubmitCommand,
  ) {}

  onContact({ id, phase, x, y }: Contact, now: number): void {
    if (phase !== "move") this.lift(id, now);
    if (phase === "down" || this.#fingers.has(id)) this.touch(id, { x, y, strength: 1 }, now);
  }

  /** Puts a finger down, or moves it if it is down already. Returns false if a limit rejected it. */
  touch(id: FingerId, point: TouchPoint, now: number): boolean {
    const held = { ...point, held: true };
    if (this.#fingers.has(id) || this.#continueUnderNewId(id, point, now)) return this.#move(id, held, now);
    // A keyboard's cursor stays on one spot, however often a visitor presses the button.
    if (id === KEYBOARD_CONTACT_ID) return this.#land(id, held, now, now);
    const maxLandings = id === MOUSE_CONTACT_ID ? MAX_CLICKS_ON_A_SPOT : MAX_LANDINGS_ON_A_SPOT;
    return this.#land(id, held, now, this.#restingSince(point, now, maxLandings));
  }

  /** The actor that a finger's commands carry. */
  actorOf(id: FingerId): Actor {
    return { source: this.surface.source, id: `${this.surface.id} ${id}` };
  }

  lift(id: FingerId, now: number): void {
    const finger = this.#fingers.get(id);
    if (!finger) return;
    this.#fingers.delete(id);
    if (finger.partOfPalm) return;
    // The new id may have arrived first, and been taken for part of a palm.
    const successor = [...this.#fingers.values()].find(
      (other) => finger.hasDragged && other.partOfPalm && distanceBetween(finger, other) < STREAM_MAX_JUMP,
    );
    if (successor) return void Object.assign(successor, { partOfPalm: false, hasDragged: true, actor: finger.actor });
    if (finger.hasDragged) this.#justLifted = [{ id, finger, at: now }, ...this.#justLifted].slice(0, MAX_FINGERS);
    this.submit({ type: "lift", x: finger.x, y: finger.y }, finger.actor);
  }

  liftAll(now: number): void {
    for (const id of this.#fingers.keys()) this.lift(id, now);
  }

  /**
   * Takes a position from a sender that gives no finger ids and no lifts, such as an OSC pad.
   * Repeats on one spot are not treated as stuck, since a lighting cue may send the same position all day.
   */
  stream(point: TouchPoint, now: number): boolean {
    let nearestId: FingerId | undefined;
    let nearestDistance = STREAM_MAX_JUMP;
    for (const [id, finger] of this.#fingers) {
      if (now - finger.lastSeen > STREAM_MAX_GAP_MS) this.#fingers.delete(id);
      else if (distanceBetween(point, finger) < nearestDistance) {
        nearestId = id;
        nearestDistance = distanceBetween(point, finger);
      }
    }
    if (nearestId === undefined) return this.#land(this.#nextStreamId++, point, now, now);
    return this.#move(nearestId, point, now);
  }

  #continueUnderNewId(id: FingerId, point: Position, now: number): boolean {
    const index = this.#justLifted.findIndex(
      (lifted) =>
        lifted.id !== id &&
        now - lifted.at <= NEW_ID_MAX_GAP_MS &&
        distanceBetween(point, lifted.finger) < STREAM_MAX_JUMP,
    );
    if (index >= 0) this.#fingers.set(id, this.#justLifted.splice(index, 1)[0].finger);
    return index >= 0;
  }

  #move(id: FingerId, point: TouchPoint, now: number): boolean {
    const finger = this.#fingers.get(id)!;
    const { x, y } = point;
    Object.assign(finger, { x, y, lastSeen: now });
    if (distanceBetween(point, finger.resting) > PALM_RADIUS) {
      finger.resting = { x, y, since: now };
      // Someone is playing, and people do hit one spot again and again if it is a button.
      this.#spots = [];
    }
    const { lastCommand } = finger;
    const hasMoved = distanceBetween(point, lastCommand) >= JITTER && now - lastCommand.at >= DRAG_INTERVAL_MS;
    if (hasMoved && !finger.partOfPalm && !isStuck(finger, now) && this.#dragLimit.take(now)) {
      finger.lastCommand = { x, y, at: now };
      finger.hasDragged = true;
      this.submit({ type: "drag", ...point }, finger.actor);
    }
    return true;
  }

  #land(id: FingerId, point: TouchPoint, now: number, restingSince: number): boolean {
    const fingers = this.#fingers;
    for (const [otherId, other] of fingers)
      if (fingers.size >= MAX_FINGERS && isStuck(other, now)) fingers.delete(otherId);
    if (fingers.size >= MAX_FINGERS) return false;
    const { x, y } = point;
    const finger: Finger = {
      x,
      y,
      actor: this.actorOf(id),
      lastSeen: now,
      hasDragged: false,
      lastCommand: { x, y, at: now },
      resting: { x, y, since: restingSince },
      partOfPalm: [...fingers.values()].some(
        (other) => !isStuck(other, now) && distanceBetween(point, other) < PALM_RADIUS,
      ),
    };
    const isTap = !finger.partOfPalm && !isStuck(finger, now);
    if (isTap && !this.#tapLimit.take(now)) return false;
    fingers.set(id, finger);
    if (isTap) this.submit({ type: "perturb", ...point }, finger.actor);
    return true;
  }

  /** A contact that keeps landing on one spot counts as resting there since its first landing. */
  #restingSince({ x, y }: Position, now: number, maxLandings: number): number {
    const recent = this.#spots.filter(({ lastLanding }) => now - lastLanding < SPOT_MEMORY_MS);
    const known = recent.find((spot) => distanceBetween(spot, { x, y }) < 2 * JITTER);
    const spot = known ?? { x, y, firstLanding: now, lastLanding: now, landings: 0 };
    spot.lastLanding = now;
    spot.landings++;
    this.#spots = [spot, ...recent.filter((other) => other !== spot)].slice(0, MAX_SPOTS);
    return spot.landings > maxLandings ? spot.firstLanding : now;
  }
}
