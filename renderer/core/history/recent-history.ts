import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import type { RealRiver } from "../real-river/real-river.ts";
import type { ChannelRecord } from "./lines.ts";
import { addToOccupancy, emptyOccupancy, type OccupancyGrid } from "./occupancy-grid.ts";
import { type HistoryRecord, type HistoryState, isLine, type RecordOf } from "./records.ts";
import { advanceRelics } from "./relics.ts";
import type { StructureShapes } from "./structure-shapes.ts";

/** How long the floodplain shows every scar. Of older land, only the relics and the occupancy grid are left. */
export const FLOODPLAIN_MEMORY = ticks(600);

/** All that is needed to draw the land. Its size is bounded, however long the show has run. */
export class RecentHistory implements HistoryState {
  readonly occupancy: OccupancyGrid;
  readonly records: HistoryRecord[] = [];
  relics: readonly ChannelRecord[];
  clearedAt: number | undefined;
  realRiver: RealRiver | undefined;
  /** Counts the times that the land has been cleared or replaced. */
  generation = 0;

  constructor(state: HistoryState = { occupancy: emptyOccupancy(), records: [], relics: [] }) {
    this.occupancy = state.occupancy;
    this.relics = state.relics;
    this.clearedAt = state.clearedAt;
    this.realRiver = state.realRiver;
    this.#append(state.records);
    this.#forgetOldRecords();
  }

  add(records: readonly HistoryRecord[]): void {
    if (records.length === 0) return;
    const previousTick = (this.records.at(-1) ?? records[0]).tick;
    this.#append(records);
    this.relics = advanceRelics(this.relics, previousTick, records.at(-1)!.tick, (after, until) =>
      this.linesBetween(after, until),
    );
    this.#forgetOldRecords();
  }

  /** The records later than one tick, up to and including another. */
  between(after: number, until = Infinity): HistoryRecord[] {
    return this.records.slice(this.#indexAfter(after), this.#indexAfter(until));
  }

  linesBetween(after: number, until = Infinity): ChannelRecord[] {
    return this.between(after, until).filter(isLine);
  }

  /** How far back a replay can go from a tick. A scene's records can be older than tick 0, but are not replayed. */
  earliestTick(tick: number): number {
    return Math.max(0, tick - FLOODPLAIN_MEMORY, this.records.find(isLine)?.tick ?? tick);
  }

  /** The latest scar at or before a tick. If there is none, the earliest scar. */
  scarAt(tick: number): ChannelRecord | undefined {
    for (let i = this.#indexAfter(tick) - 1; i >= 0; i--) {
      const record = this.records[i];
      if (record.kind === "scar") return record;
    }
    return this.scarAfter(-Infinity);
  }

  structuresAt(tick: number): StructureShapes | undefined {
    const second = tick - (tick % TICKS_PER_SECOND);
    return this.between(second - 1, second).find((record) => record.kind === "structures")?.shapes;
  }

  scarAfter(tick: number): ChannelRecord | undefined {
    for (let i = this.#indexAfter(tick); i < this.records.length; i++) {
      const record = this.records[i];
      if (record.kind === "scar") return record;
    }
    return undefined;
  }

  #append(records: readonly HistoryRecord[]): void {
    for (const record of records) {
      if (record.kind === "land") this.#replace(structuredClone(record.history));
      if (record.kind === "river") this.#startRiver(record);
      if (record.kind === "scar") addToOccupancy(this.occupancy, record);
      if (record.kind !== "land" && record.kind !== "look") this.records.push(record);
    }
  }

  #startRiver({ tick, realRiver }: RecordOf<"river">): void {
    this.realRiver = realRiver;
    if (!realRiver) return;
    this.relics = this.relics.filter((relic) => relic.tick > tick);
    this.#replace({ occupancy: emptyOccupancy(), records: [], clearedAt: tick, realRiver });
  }

  #replace({ occupancy, records, clearedAt, realRiver }: Omit<HistoryState, "relics">): void {
    this.generation++;
    this.clearedAt = clearedAt;
    this.realRiver = realRiver;
    this.records.splice(0, Infinity, ...records);
    Object.assign(this.occupancy, occupancy);
  }

  #forgetOldRecords(): void {
    const latest = this.records.at(-1);
    if (latest) this.records.splice(0, this.#indexAfter(latest.tick - FLOODPLAIN_MEMORY));
  }

  /** A binary search for the first record later than a tick. */
  #indexAfter(tick: number): number {
    let low = 0;
    let high = this.records.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.records[middle].tick <= tick) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
