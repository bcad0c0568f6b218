// How the leader's history is cut into pieces, and how a follower keeps its copy whole.
import { RecentHistory } from "#core/history/recent-history.ts";
import type { HistoryRecord, HistoryState } from "#core/history/records.ts";
import type { Frame } from "./protocol-and-timeouts.ts";
import { lastTickOf } from "./snapshot-feed.ts";

/** However full the history is, its transfer takes about two seconds at most. */
const MAX_PIECES = 100;
const MIN_RECORDS_PER_PIECE = 25;
/** Far more than can arrive during a transfer. */
const MAX_WAITING_UPDATES = 1000;

type Update = Pick<Frame, "historyId" | "records" | "previousTick">;
type HistoryPieces = [{ historyId: string; state: HistoryState }, ...HistoryRecord[][]];

export function historyPieces(historyId: string, history: RecentHistory): HistoryPieces {
  const { records } = history;
  const size = Math.max(MIN_RECORDS_PER_PIECE, Math.ceil(records.length / MAX_PIECES));
  const slices = Array.from({ length: Math.ceil(records.length / size) }, (_, i) =>
    records.slice(i * size, (i + 1) * size),
  );
  const state: HistoryState = history;
  // A copy, since the occupancy grid changes in place.
  return [{ historyId, state: structuredClone({ ...state, records: [] }) }, ...slices];
}

/** A follower's copy of the leader's history. */
export class HistoryCopy {
  #copy: { id: string; history: RecentHistory } | undefined;
  /** The updates that have come since the whole history was asked for. Undefined while it is not being waited for. */
  #waiting: Update[] | undefined;

  constructor(private readonly requestPieces: () => Promise<unknown[]>) {}

  /** Adds a frame's records, and returns the history. If anything is missing, asks for it and returns undefined. */
  update({ historyId, records, previousTick }: Update): RecentHistory | undefined {
    const update = { historyId, records, previousTick };
    if (!this.#waiting && this.#add(update)) return this.#copy!.history;
    if (!this.#waiting) void this.#fetch();
    if (records.length > 0 && this.#waiting!.push(update) > MAX_WAITING_UPDATES) this.#waiting!.shift();
    return undefined;
  }

  #add({ historyId, records, previousTick }: Update): boolean {
    if (historyId !== this.#copy?.id) return false;
    const lastTick = lastTickOf(this.#copy.history);
    if (previousTick > lastTick) return false;
    this.#copy.history.add(records.filter(({ tick }) => tick > lastTick));
    return true;
  }

  async #fetch(): Promise<void> {
    const waiting: Update[] = [];
    this.#waiting = waiting;
    const [head, ...slices] = (await this.requestPieces()) as HistoryPieces;
    this.#waiting = undefined;
    try {
      this.#copy = { id: head.historyId, history: new RecentHistory({ ...head.state, records: slices.flat() }) };
      for (const update of waiting) this.#add(update);
    } catch {
      // It was not a history. The next frame asks again.
      this.#copy = undefined;
    }
  }
}
