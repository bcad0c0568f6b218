import { z } from "zod";
import { count, lastTick, listOf } from "../basics/state-schemas.ts";
import { NEVER, ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import type { Source } from "../events/actor.ts";
import { perturbationSource, type ShowEvent } from "../events/events.ts";
import type { Point } from "../geometry/geometry.ts";
import type { Meander } from "../river/meander.ts";
import { RecentHistory } from "./recent-history.ts";
import { type HistoryRecord, type HistoryState, isLasting, shiftRecord, type UndatedRecord } from "./records.ts";
import type { StructureShapes } from "./structure-shapes.ts";
import { addToVisit, openVisitSchema, type Visit } from "./visits.ts";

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
  records: HistoryRecord[];
  cutoffs: CutoffRecord[];
  touches: Partial<Record<Source, number>>;
  /** A visit that goes on is sent again each time it changes, so that a power cut loses little of it. */
  visits: Visit[];
}

interface RecordedLandscape {
  tick: number;
  river: Meander;
  structures: { shapes: StructureShapes | undefined };
  riverRecord(kind: "scar"): UndatedRecord;
}

export const recorderStateSchema = z.object({
  /** Those made since the last tick. During a pause that can be a long time. */
  undated: listOf(z.custom<UndatedRecord>((value) => value instanceof Object && "kind" in value)),
  /** `travel` is how far the river had moved by then, in widths. */
  lastScar: z.object({ tick: lastTick, travel: count }).prefault({}),
  openVisit: openVisitSchema.optional(),
});

/** Dates the landscape's records, and keeps them for the picture and for the archive. */
export class Recorder {
  state = recorderStateSchema.parse({});
  history: RecentHistory;
  #undatedEvents: [event: ShowEvent, language: string][] = [];
  #pending: PendingRecords | undefined;

  constructor(
    history?: HistoryState,
    /** The clock's time at the latest tick, in milliseconds since 1970. */
    public time = 0,
  ) {
    this.history = new RecentHistory(history);
  }

  add(record: UndatedRecord): void {
    const { state } = this;
    // A controller can change the look many times in a pause.
    state.undated = [...state.undated.filter(({ kind }) => kind !== "look" || record.kind !== "look"), record];
    if (record.kind === "scar") state.lastScar.tick = NEVER;
  }

  /** Draws the land from another history from now on. Its records move from the tick that it was taken at to `tick`. */
  replaceHistory(taken: HistoryState, takenAt: number, tick: number): void {
    // Whole seconds, since scroll bars and towns are recorded on them.
    const shift = TICKS_PER_SECOND * Math.floor((tick - takenAt) / TICKS_PER_SECOND);
    // A real river would clear the land again.
    const records = taken.records
      .filter((record) => record.kind !== "river" || !record.realRiver)
      .map((record) => shiftRecord(record, shift));
    this.history = new RecentHistory({ ...taken, records });
    const { occupancy, clearedAt, realRiver } = this.history;
    const history = { occupancy: structuredClone(occupancy), records: [...this.history.records], clearedAt, realRiver };
    this.state.undated = [{ kind: "land", history }, ...this.state.undated.filter(({ kind }) => kind === "look")];
    this.state.lastScar.tick = NEVER;
  }

  /** Call after `state` is restored. The archive does not have land that was replaced since the last tick. */
  showUndatedLand(): void {
    const [first] = this.state.undated;
    if (first?.kind === "land")
      this.history = new RecentHistory({ ...structuredClone(first.history), relics: this.history.relics });
  }

  onEvent(event: ShowEvent, language: string): void {
    if (this.#pending) this.#undatedEvents.push([event, language]);
  }

  /** Call after each step of the landscape. */
  endTick(landscape: RecordedLandscape, clockTime: number): void {
    const { tick, river } = landscape;
    const { undated, lastScar } = this.state;
    this.time = Math.round(clockTime);
    const travel = river.travel / river.width;
    const hasMovedFar =
      Math.abs(travel - lastScar.travel) >= MAX_UNRECORDED_MOVE && tick - lastScar.tick >= MIN_SCAR_INTERVAL;
    const onWholeSecond = tick % TICKS_PER_SECOND === 0;
    if (hasMovedFar || onWholeSecond || undated[0]?.kind === "land") {
      undated.push(landscape.riverRecord("scar"));
      this.state.lastScar = { tick, travel };
    }
    const shapes = onWholeSecond && landscape.structures.shapes;
    if (shapes) undated.push({ kind: "structures", shapes });
    // As the archive orders them, keyframes follow the lines of their tick.
    const rank = ({ kind }: UndatedRecord): number => ({ ground: 1, water: 1, structures: 2 })[kind as string] ?? 0;
    const records = undated
      .splice(0)
      .toSorted((a, b) => rank(a) - rank(b))
      .map((record) => this.#dated(record, tick));
    // The history has its new land already.
    this.history.add(records.filter(({ kind }) => kind !== "land"));
    this.#pending?.records.push(...records.filter(isLasting));
    for (const [event, language] of this.#undatedEvents.splice(0)) this.#count(this.#pending!, event, language);
  }

  /** Returns and clears what is pending. Nothing is collected before the first call, so a show with no archive does not grow. */
  drain(): PendingRecords | undefined {
    const pending = this.#pending;
    this.#pending = { records: [], cutoffs: [], touches: {}, visits: [] };
    return pending;
  }

  #dated(record: UndatedRecord, tick: number): HistoryRecord {
    if (record.kind !== "ground")
      return "points" in record ? { ...record, tick, time: this.time } : { ...record, tick };
    // Whole seconds, since scroll bars and dated courses are laid on them. A new river can end a flood between two.
    const waited = TICKS_PER_SECOND * Math.round((tick - this.history.landTickAt(tick)) / TICKS_PER_SECOND);
    return { ...record, tick, landTick: record.waits ? this.history.landTickAt(tick) : tick - waited };
  }

  #count(pending: PendingRecords, event: ShowEvent, language: string): void {
    const { time, state } = this;
    if (event.type === "cutoff") {
      const { tick, at, length, visitor } = event;
      pending.cutoffs.push({ tick, time, at, length, visitor });
    }
    const source = perturbationSource(event);
    if (source) pending.touches[source] = (pending.touches[source] ?? 0) + 1;
    const open = addToVisit(state.openVisit, event, time, language);
    if (!open) return;
    state.openVisit = open;
    pending.visits = [...pending.visits.filter(({ tick }) => tick !== open.visit.tick), open.visit];
  }
}
