import type { Source } from "../events/actor.ts";
import { perturbationSource, type ShowEvent } from "../events/events.ts";
import type { SavedScene } from "../lesson/scene.ts";
import type { LookSettings } from "../picture/look.ts";
import type { Point } from "../geometry/geometry.ts";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import { type ChannelRecord, type RiverStart, shiftRecords } from "./channel-record.ts";
import { type HistoryState, RecentHistory } from "./recent-history.ts";
import { type Visit, VisitCounter } from "./visits.ts";

/** A scar is recorded early once the river has moved this many widths, so that each scar overlaps the last. */
const MAX_UNRECORDED_MOVE = 0.7;
const MIN_SCAR_INTERVAL = ticks(0.05);

export interface CutoffRecord {
  tick: number;
  time: number;
  at: Point;
  /** In widths. */
  length: number;
  /** Whether a visitor began the bend. */
  visitor: boolean;
}

/** What has been recorded but not yet sent to the archive. */
export interface PendingRecords {
  records: ChannelRecord[];
  cutoffs: CutoffRecord[];
  touches: Partial<Record<Source, number>>;
  visits: Visit[];
  /** Each holds from its tick on. */
  looks: { tick: number; settings: LookSettings }[];
}

export type UndatedRecord = Omit<ChannelRecord, "tick" | "time">;

const nothingPending = (): Omit<PendingRecords, "visits"> => ({ records: [], cutoffs: [], touches: {}, looks: [] });

/** Records the moving river as scars and lakes, for the floodplain and for the archive. */
export class Recorder {
  history: RecentHistory;
  /** The clock's time at the latest tick, in milliseconds since 1970. */
  time: number;
  #undatedRecords: UndatedRecord[] = [];
  #undatedCutoffs: Omit<CutoffRecord, "time">[] = [];
  #lastScar = { tick: -Infinity, travel: 0 };
  #pending: Omit<PendingRecords, "visits"> | undefined;
  readonly #visits = new VisitCounter();
  #undatedEvents: [event: ShowEvent, language: string][] = [];
  /** Set when a scene has put a different river on the map, or has ended. The archive learns of it with the next scar. */
  #unarchivedStart: RiverStart | undefined;
  #unarchivedLook: LookSettings | undefined;

  constructor(history?: HistoryState, time = 0) {
    this.history = new RecentHistory(history);
    this.time = time;
  }

  /** The record gets its tick and time at the next `endTick`. */
  add(record: UndatedRecord): void {
    this.#undatedRecords.push(record);
    if (record.kind === "scar") this.#lastScar.tick = -Infinity;
  }

  /** Draws the land from a scene's records from now on. The archive keeps what really came before. */
  replaceHistory(scene: SavedScene, tick: number): void {
    const { occupancy, relics, clearedAt, realRiver } = this.history;
    this.#useHistory(
      { occupancy, relics, clearedAt, records: scene.records, realRiver: scene.realRiver },
      scene.tick,
      tick,
    );
    if (JSON.stringify(realRiver) !== JSON.stringify(scene.realRiver))
      this.#unarchivedStart = { realRiver: scene.realRiver };
  }

  /** Goes back to the land as it was at an earlier tick, and tells the archive so. */
  resumeHistory(history: HistoryState, leftAt: number, tick: number): void {
    const records = history.records.filter((record) => record.tick <= leftAt);
    // The grid has counted these records already.
    const shift = this.#useHistory({ ...history, records, occupancy: { ...history.occupancy, tick } }, leftAt, tick);
    this.#unarchivedStart = { realRiver: history.realRiver, resumes: { leftAt, shift } };
  }

  /** The archive learns of it with the next scar. */
  setLook(settings: LookSettings): void {
    this.#unarchivedLook = settings;
  }

  onEvent(event: ShowEvent, language: string): void {
    if (this.#pending && "actor" in event) this.#undatedEvents.push([event, language]);
    if (event.type === "cutoff") {
      const { tick, at, length, visitor } = event;
      this.#undatedCutoffs.push({ tick, at, length, visitor });
    }
    const source = perturbationSource(event);
    if (source && this.#pending) this.#pending.touches[source] = (this.#pending.touches[source] ?? 0) + 1;
  }

  /** Call after each step. `travel` is how far the river has moved in all, in widths. `makeScar` is called if one is due. */
  endTick(tick: number, clockTime: number, travel: number, makeScar: (onWholeSecond: boolean) => UndatedRecord): void {
    const time = Math.round(clockTime);
    this.time = time;
    const records = this.#undatedRecords.splice(0).map((record): ChannelRecord => ({ ...record, tick, time }));
    const hasMovedFar =
      Math.abs(travel - this.#lastScar.travel) >= MAX_UNRECORDED_MOVE &&
      tick - this.#lastScar.tick >= MIN_SCAR_INTERVAL;
    const onWholeSecond = tick % TICKS_PER_SECOND === 0;
    if (hasMovedFar || onWholeSecond || this.#unarchivedStart) {
      records.push({ ...makeScar(onWholeSecond), tick, time });
      this.#lastScar = { tick, travel };
      if (this.#unarchivedLook) this.#pending?.looks.push({ tick, settings: this.#unarchivedLook });
      this.#unarchivedLook = undefined;
    }
    const cutoffs = this.#undatedCutoffs.splice(0).map((cutoff) => ({ ...cutoff, time }));
    for (const [event, language] of this.#undatedEvents.splice(0)) this.#visits.onEvent(event, time, language);
    this.history.add(records);
    if (this.#unarchivedStart && records.at(-1)?.kind === "scar") {
      records.push({ start: this.#unarchivedStart, ...records.pop()! });
      this.#unarchivedStart = undefined;
    }
    this.#pending?.records.push(...records);
    this.#pending?.cutoffs.push(...cutoffs);
  }

  /** Returns and clears what is pending. Nothing is collected before the first call, so a show with no archive does not grow. */
  drain(): PendingRecords {
    const pending = this.#pending ?? nothingPending();
    this.#pending = nothingPending();
    return { ...pending, visits: this.#visits.takeChanged() };
  }

  /** Moves a history from the tick that it was taken at to the present. Returns by how many ticks. */
  #useHistory(history: HistoryState, takenAt: number, tick: number): number {
    // Whole seconds, since scroll bars and towns are recorded on them.
    const shift = TICKS_PER_SECOND * Math.floor((tick - takenAt) / TICKS_PER_SECOND);
    this.history = new RecentHistory({ ...history, records: shiftRecords(history.records, shift) });
    this.#undatedRecords = [];
    this.#lastScar.tick = -Infinity;
    return shift;
  }
}
