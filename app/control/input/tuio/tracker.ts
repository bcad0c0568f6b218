import type { TrackerSettings } from "#config/controller-schemas.ts";
import { UserError } from "#config/user-error.ts";
import { clamp, type Point } from "#core/geometry/geometry.ts";
import { toSquare } from "#core/geometry/homography.ts";
import { pointAt, type Position } from "#core/geometry/world.ts";
import type { TouchFilter } from "#core/input/touch-filter.ts";
import { flipAxes } from "../flip-axes.ts";
import { MAX_CONTACTS, type TuioContact, type TuioFrame } from "./frames.ts";

/** A frame up to this many numbers behind arrived late. One further behind means that the tracker has restarted. */
const MAX_LATE_FRAMES = 100;
/**
 * A finger that is not moving may send nothing. But after this long, the tracker has probably died with fingers down.
 */
export const FINGER_TIMEOUT_MS = 5000;
/** After this long a pause, frame numbers are not compared. */
const FRAME_NUMBER_TIMEOUT_MS = 1000;

/** A camera sees a little past the picture. A contact further out than this is on the table's rim, and is ignored. */
const EDGE_TOLERANCE = 0.02;

/**
 * Converts a tracker's point to a position in the whole picture, or undefined if it is outside. `corners` replaces the
 * flips.
 */
export function toPicturePosition(settings: TrackerSettings, point: Point): { x: number; y: number } | undefined {
  const [u, v] = settings.corners ? toSquare(point, settings.corners) : flipAxes(point, settings);
  if (!(Math.max(Math.abs(u - 0.5), Math.abs(v - 0.5)) <= 0.5 + EDGE_TOLERANCE)) return undefined;
  const [x, y] = pointAt(settings.area, clamp(u, 0, 1), clamp(v, 0, 1));
  return { x, y };
}

/** The fingers and objects on one tracker's surface. */
export class TuioTracker {
  lastSeenAt = 0;
  /** Where the latest finger landed, in the tracker's own coordinates. Calibration reads this. */
  lastLanding: Point | undefined;
  readonly #contacts = new Map<number, TuioContact & { profile: string }>();
  readonly #lastFrames = new Map<string, { number: number; at: number }>();

  constructor(
    public settings: TrackerSettings,
    private readonly touchFilter: TouchFilter,
  ) {}

  get rocks(): Position[] {
    return [...this.#contacts.values()].flatMap(
      ({ kind, at }) => (kind === "object" && toPicturePosition(this.settings, at)) || [],
    );
  }

  apply({ profile, number, alive, moved }: TuioFrame, now: number): void {
    const lastFrame = this.#lastFrames.get(profile);
    const behind =
      lastFrame && now - lastFrame.at < FRAME_NUMBER_TIMEOUT_MS && number > 0 ? lastFrame.number - number : 0;
    if (behind > 0 && behind <= MAX_LATE_FRAMES) throw new UserError("a TUIO frame came late");
    if (number >= 0) this.#lastFrames.set(profile, { number, at: now });
    this.lastSeenAt = now;
    for (const [id, contact] of this.#contacts) {
      if (contact.profile === profile && (behind > MAX_LATE_FRAMES || alive?.has(id) === false)) this.#remove(id, now);
    }
    for (const [id, contact] of moved) if (alive?.has(id) !== false) this.#setContact(id, { ...contact, profile }, now);
  }

  /** Lifts the fingers of a tracker that has gone quiet. A later move puts one down again. */
  update(now: number): void {
    if (now - this.lastSeenAt >= FINGER_TIMEOUT_MS) this.liftFingers(now);
  }

  liftFingers(now: number): void {
    for (const [id, { kind }] of this.#contacts) if (kind === "finger") this.#remove(id, now);
  }

  #setContact(id: number, contact: TuioContact & { profile: string }, now: number): void {
    const known = this.#contacts.get(id);
    if (known?.kind === "object" && contact.kind === "finger") return;
    if (!known && this.#contacts.size >= MAX_CONTACTS) return;
    this.#contacts.set(id, contact);
    if (known?.kind !== "finger" && contact.kind === "finger") this.lastLanding = contact.at;
    const position = contact.kind === "finger" && toPicturePosition(this.settings, contact.at);
    if (position) this.touchFilter.touch(id, { ...position, strength: 1 }, now);
    else this.touchFilter.lift(id, now);
  }

  #remove(id: number, now: number): void {
    this.#contacts.delete(id);
    this.touchFilter.lift(id, now);
  }
}
