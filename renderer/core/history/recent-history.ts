import { ticks } from "../river/ticks.ts";
import type { ChannelRecord } from "./channel-record.ts";
import { addToOccupancy, emptyOccupancy, type OccupancyGrid } from "./occupancy-grid.ts";

/** How long the floodplain shows single scars. Older ones survive only in the occupancy grid. */
export const FLOODPLAIN_MEMORY = ticks(600);

export interface HistoryState {
  occupancy: OccupancyGrid;
  /** Oldest first. */
  records: ChannelRecord[];
}

/** All that is needed to draw the land. Its size does not grow with the length of the show. */
export class RecentHistory implements HistoryState {
  readonly occupancy: OccupancyGrid;
  readonly records: ChannelRecord[] = [];

  constructor({ occupancy, records }: HistoryState = { occupancy: emptyOccupancy(), records: [] }) {
    this.occupancy = occupancy;
    this.add(records);
  }

  add(records: readonly ChannelRecord[]): void {
    for (const record of records) {
      this.records.push(record);
      addToOccupancy(this.occupancy, record);
    }
    if (records.length > 0)
      this.records.splice(0, this.#indexAfter(records[records.length - 1].tick - FLOODPLAIN_MEMORY));
  }

  /** The records later than one tick, up to and including another. */
  between(after: number, until = Infinity): ChannelRecord[] {
    return this.records.slice(this.#indexAfter(after), this.#indexAfter(until));
  }

  /** The latest scar at or before a tick. If there is none, the earliest scar. */
  scarAt(tick: number): ChannelRecord | undefined {
    for (let i = this.#indexAfter(tick) - 1; i >= 0; i--) if (this.records[i].kind === "scar") return this.records[i];
    return this.records.find(({ kind }) => kind === "scar");
  }

  #indexAfter(tick: number): number {
    return this.records.findLastIndex((record) => record.tick <= tick) + 1;
  }
}
