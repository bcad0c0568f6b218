import { Refusal } from "../../../config/change.ts";
import type { TrackerSettings } from "../../../config/controllers.ts";
import type { Position } from "../../../renderer/protocol.ts";
import type { Point } from "../../../renderer/river/geometry.ts";
import type { Fingers } from "../../../renderer/show/fingers.ts";
import { positionIn } from "./calibration.ts";
import { type Frame, MOST_THINGS, type Thing } from "./frames.ts";

/** A frame this many numbers behind, or fewer, came late. Further behind, the tracker has restarted. */
const LATEST = 100;
/** A still finger sends nothing, so silence is not release; yet trackers do die with fingers down. Milliseconds. */
export const FINGER_SILENCE = 5000;
/** After this long a frame's number says nothing about the last one's. */
const COUNTER_SILENCE = 1000;

/** What is on one tracker's surface. */
export class Tracker {
  heard = 0;
  /** Where the latest finger landed, as the tracker itself reports it. */
  landed: Point | undefined;
  readonly #things = new Map<number, Thing & { profile: string }>();
  readonly #counters = new Map<string, { number: number; at: number }>();

  constructor(
    public settings: TrackerSettings,
    private readonly fingers: Fingers,
  ) {}

  get rocks(): Position[] {
    return [...this.#things.values()].flatMap(
      ({ kind, at }) => (kind === "object" && positionIn(this.settings, at)) || [],
    );
  }

  apply({ profile, number, alive, moved }: Frame, now: number): void {
    const counter = this.#counters.get(profile);
    const behind = counter && now - counter.at < COUNTER_SILENCE && number > 0 ? counter.number - number : 0;
    if (behind > 0 && behind <= LATEST) throw new Refusal("a TUIO frame came late");
    if (number >= 0) this.#counters.set(profile, { number, at: now });
    this.heard = now;
    for (const [id, thing] of this.#things) {
      if (thing.profile === profile && (behind > LATEST || alive?.has(id) === false)) this.#remove(id);
    }
    for (const [id, thing] of moved) if (alive?.has(id) !== false) this.#place(id, { ...thing, profile }, now);
  }

  /** Lifts the fingers of a tracker that has gone quiet. A later move puts one down again. */
  tend(now: number): void {
    if (now - this.heard < FINGER_SILENCE) return;
    for (const [id, { kind }] of this.#things) if (kind === "finger") this.#remove(id);
  }

  #place(id: number, thing: Thing & { profile: string }, now: number): void {
    const known = this.#things.get(id);
    if (known?.kind === "object" && thing.kind === "finger") return;
    if (!known && this.#things.size >= MOST_THINGS) return;
    this.#things.set(id, thing);
    if (!known && thing.kind === "finger") this.landed = thing.at;
    const position = thing.kind === "finger" && positionIn(this.settings, thing.at);
    if (position) this.fingers.touch(id, { ...position, strength: 1 }, now);
    else this.fingers.lift(id);
  }

  #remove(id: number): void {
    this.#things.delete(id);
    this.fingers.lift(id);
  }
}
