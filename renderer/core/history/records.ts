import { TICKS_PER_SECOND } from "../basics/ticks.ts";
import type { GroundKeyframe } from "../ground/keyframe.ts";
import type { RealRiver } from "../real-river/real-river.ts";
import type { WaterKeyframe } from "../water/keyframe.ts";
import type { ChannelRecord } from "./lines.ts";
import type { OccupancyGrid } from "./occupancy-grid.ts";
import type { StructureShapes } from "./structure-shapes.ts";

/** All that is needed to draw the land at one tick. */
export interface HistoryState {
  occupancy: OccupancyGrid;
  /** Oldest first. */
  records: HistoryRecord[];
  /** Oldest first, as of the last record. */
  relics: readonly ChannelRecord[];
  /** The tick at which a real river last cleared the land. Nothing older is drawn. */
  clearedAt?: number;
  /** Undefined while the latest river is an invented one. */
  realRiver?: RealRiver;
}

/** Values by the names of their settings. */
export type LookSettings = Record<string, unknown>;

/** What has happened to the land, or to its picture, at one tick. */
export type HistoryRecord =
  | ChannelRecord
  /**
   * Made every few seconds. One in each minute is kept, as are those of a new river and of a flood's start and end.
   * `landTick` counts only the ticks in which the years ran, and `waits` says whether they are waiting now.
   */
  | (GroundKeyframe & { kind: "ground"; tick: number; landTick: number; waits: boolean; isKept: boolean })
  | (WaterKeyframe & { kind: "water"; tick: number })
  /** Made on each whole second while anything is built. */
  | { kind: "structures"; tick: number; shapes: StructureShapes }
  /** A new river begins. A real one clears the land. */
  | { kind: "river"; tick: number; realRiver?: RealRiver }
  /** The land is replaced, by a scene or by the end of a lesson. */
  | { kind: "land"; tick: number; history: Omit<HistoryState, "relics"> }
  /** The river is drawn another way from now on. */
  | { kind: "look"; tick: number; settings: LookSettings };

export type RecordOf<Kind extends HistoryRecord["kind"]> = HistoryRecord & { kind: Kind };

/** A record gets its tick, and a line its time too, when the tick ends. */
export type UndatedRecord<Record = HistoryRecord> = Record extends unknown
  ? Omit<Record, "tick" | "time" | "landTick">
  : never;

export const isLine = (record: HistoryRecord): record is ChannelRecord =>
  record.kind === "scar" || record.kind === "lake";

/** Most keyframes only make the live picture smooth. The archive leaves those out, and the history soon drops them. */
export function isLasting(record: HistoryRecord): boolean {
  return record.kind === "ground" ? record.isKept : record.kind !== "water" || record.tick % TICKS_PER_SECOND === 0;
}

/** The same record, so many ticks later. */
export function shiftRecord(record: HistoryRecord, by: number): HistoryRecord {
  if (record.kind !== "land") return { ...record, tick: record.tick + by };
  const { history } = record;
  const occupancy = { ...history.occupancy, tick: history.occupancy.tick + by };
  const records = history.records.map((inner) => shiftRecord(inner, by));
  return {
    ...record,
    tick: record.tick + by,
    history: { ...history, occupancy, records, clearedAt: history.clearedAt && history.clearedAt + by },
  };
}
