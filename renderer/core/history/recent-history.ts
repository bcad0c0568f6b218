import type { StructureShapes } from "./structure-shapes.ts";
import type { RealRiver } from "../real-river/real-river.ts";
import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import { type ChannelRecord, clearsLand } from "./channel-record.ts";
import { addToOccupancy, emptyOccupancy, type OccupancyGrid } from "./occupancy-grid.ts";
import { advanceRelics } from "./relics.ts";

/** How long the floodplain shows every scar. Of older land, only the relics and the occupancy grid are left. */
export const FLOODPLAIN_MEMORY = ticks(600);

export interface HistoryState {
  occupancy: OccupancyGrid;
  /** Oldest first. */
  records: ChannelRecord[];
  /** Oldest first, as of the last record. */
  relics: readonly ChannelRecord[];
  /** The tick at which a real river last cleared the land. Nothing older is drawn. */
  clearedAt?: number;
  /** Undefined while the latest river is an invented one. */
  realRiver?: RealRiver;
}

/** All that is needed to draw the land. Its size is bounded, however long the show has run. */
export class RecentHistory implements HistoryState {
  readonly occupancy: OccupancyGrid;
  readonly records: ChannelRecord[] = [];
  relics: readonly ChannelRecord[];
  clearedAt: number | undefined;
  realRiver: RealRiver | undefined;

  constructor(state: HistoryState = { occupancy: emptyOccupancy(), records: [], relics: [] }) {
    this.occupancy = state.occupancy;
    this.relics = state.relics;
    this.clearedAt = state.clearedAt;
    this.realRiver = state.realRiver;
    this.#append(state.records);
    this.#forgetOldRecords();
  }

  add(records: readonly ChannelRecord[]): void {
    if (records.length === 0) return;
    const previousTick = (this.records.at(-1) ?? records[0]).tick;
    this.#append(records);
    this.relics = advanceRelics(this.relics, previousTick, records.at(-1)!.tick, (after, until) =>
      this.between(after, until),
    );
    this.#forgetOldRecords();
  }

  /** The records later than one tick, up to and including another. */
  between(after: number, until = Infinity): ChannelRecord[] {
    return this.records.slice(this.#indexAfter(after), this.#indexAfter(until));
  }

  /** How far back a replay can go from a tick. A scene's records can be older than tick 0, but are not replayed. */
  earliestTick(tick: number): number {
    return Math.max(0, tick - FLOODPLAIN_MEMORY, this.records[0]?.tick ?? tick);
  }

  /** The latest scar at or before a tick. If there is none, the earliest scar. */
  scarAt(tick: number): ChannelRecord | undefined {
    for (let i = this.#indexAfter(tick) - 1; i >= 0; i--) if (this.records[i].kind === "scar") return this.records[i];
    return this.scarAfter(-Infinity);
  }

  structuresAt(tick: number): StructureShapes | undefined {
    return this.scarAt(tick - (tick % TICKS_PER_SECOND))?.structures;
  }

  scarAfter(tick: number): ChannelRecord | undefined {
    for (let i = this.#indexAfter(tick); i < this.records.length; i++)
      if (this.records[i].kind === "scar") return this.records[i];
    return undefined;
  }

  #append(records: readonly ChannelRecord[]): void {
    for (const record of records) {
      if (record.start) this.realRiver = record.start.realRiver;
      if (clearsLand(record)) this.#clear(record.tick);
      this.records.push(record);
      addToOccupancy(this.occupancy, record);
    }
  }

  #clear(tick: number): void {
    this.clearedAt = tick;
    this.records.length = 0;
    this.relics = this.relics.filter((relic) => relic.tick > tick);
    Object.assign(this.occupancy, emptyOccupancy());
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
