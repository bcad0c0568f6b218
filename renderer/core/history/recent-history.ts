import { ticks, TICKS_PER_SECOND } from "../basics/ticks.ts";
import type { RealRiver } from "../real-river/real-river.ts";
import type { ChannelRecord } from "./lines.ts";
import { addToOccupancy, emptyOccupancy, type OccupancyGrid } from "./occupancy-grid.ts";
import { type HistoryRecord, type HistoryState, isLasting, isLine, type RecordOf } from "./records.ts";
import { advanceRelics } from "./relics.ts";
import type { StructureShapes } from "./structure-shapes.ts";

/** How long the floodplain shows every scar. Of older land, only the relics and the occupancy grid are left. */
export const FLOODPLAIN_MEMORY = ticks(600);
/** In an archive that has been thinned, a flood has keyframes this far apart. It is part of the archive's format. */
export const MAX_WATER_GAP = ticks(4);

/** All that is needed to draw the land. Its size is bounded, however long the show has run. */
export class RecentHistory implements HistoryState {
  readonly occupancy: OccupancyGrid;
  readonly records: HistoryRecord[] = [];
  relics: readonly ChannelRecord[];
  clearedAt: number | undefined;
  realRiver: RealRiver | undefined;
  /** Counts the times that the land has been cleared or replaced. */
  generation = 0;
  #grounds: RecordOf<"ground">[] = [];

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

  /** The latest keyframe of the ground at or before a tick. If there is none, the earliest. */
  groundAt(tick: number): RecordOf<"ground"> | undefined {
    return this.#grounds.findLast((ground) => ground.tick <= tick) ?? this.#grounds.at(0);
  }

  /** The land ages by this count, which stands still during a flood. */
  landTickAt(tick: number): number {
    const ground = this.groundAt(tick);
    return ground ? ground.landTick + (ground.waits && tick > ground.tick ? 0 : tick - ground.tick) : tick;
  }

  /** The inverse of `landTickAt`. */
  tickOfLandTick(landTick: number): number {
    const ground = this.#grounds.findLast((one) => !one.waits && one.landTick < landTick) ?? this.#grounds.at(0);
    return landTick + (ground ? ground.tick - ground.landTick : 0);
  }

  /** The keyframes of a flood to each side of a tick. There is none after the latest. */
  waterAround(tick: number): [before: RecordOf<"water">, after?: RecordOf<"water">] | undefined {
    const endsSearch = ({ kind }: HistoryRecord): boolean => kind === "water" || kind === "river";
    const last = this.between(tick - MAX_WATER_GAP, tick).findLast(endsSearch);
    const next = this.between(tick, tick + MAX_WATER_GAP).find(endsSearch);
    if (last?.kind !== "water") return undefined;
    // A flood's last keyframe has nearly faded.
    return next?.kind === "water" ? [last, next] : last.faded < 0.85 ? [last] : undefined;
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
      if (record.kind === "ground") this.#addGround(record);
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
    this.#grounds = records.filter((record) => record.kind === "ground");
    Object.assign(this.occupancy, occupancy);
  }

  #forgetOldRecords(): void {
    const latest = this.records.at(-1);
    if (!latest) return;
    this.records.splice(0, this.#indexAfter(latest.tick - FLOODPLAIN_MEMORY));
    while (this.#grounds[0]?.tick <= latest.tick - FLOODPLAIN_MEMORY) this.#grounds.shift();
    const brief = this.between(latest.tick - 4 * TICKS_PER_SECOND, latest.tick - 2 * TICKS_PER_SECOND);
    for (const record of brief) if (record.kind === "water" && !isLasting(record)) this.#drop(record);
  }

  #addGround(record: RecordOf<"ground">): void {
    if (this.#grounds.at(-1)?.isKept === false) this.#drop(this.#grounds.pop()!);
    this.#grounds.push(record);
  }

  #drop(record: HistoryRecord): void {
    const index = this.records.lastIndexOf(record);
    if (index >= 0) this.records.splice(index, 1);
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
