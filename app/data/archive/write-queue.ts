import { TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import type { Source } from "#core/events/actor.ts";
import { RecentHistory } from "#core/history/recent-history.ts";
import type { HistoryState } from "#core/history/records.ts";
import type { Batch } from "#core/show/batches.ts";
import type { ResumeState } from "#core/show/checkpoint.ts";

/** An hour of batches waits whole. Older ones are merged, and keep only their cutoffs, counts and starts of rivers. */
export const MAX_QUEUED_BATCHES = 720;

function mergeWithoutRecords(first: Batch, second: Batch): Batch {
  const touches = { ...first.touches };
  for (const source of Object.keys(second.touches) as Source[])
    touches[source] = (touches[source] ?? 0) + second.touches[source]!;
  const all = [...first.records, ...second.records];
  const lastLook = all.findLast(({ kind }) => kind === "look");
  const records = all.filter((record) => record.kind === "river" || record.kind === "land" || record === lastLook);
  return {
    ...second,
    after: first.after,
    records,
    cutoffs: [...first.cutoffs, ...second.cutoffs],
    touches,
    visits: [...first.visits, ...second.visits],
  };
}

/** The batches that have not been written yet, oldest first. */
export class WriteQueue {
  readonly batches: Batch[] = [];

  /** How many seconds of the show are waiting. */
  get seconds(): number {
    return this.batches.reduce((sum, { after, tick }) => sum + tick - after, 0) / TICKS_PER_SECOND;
  }

  push(batch: Batch): void {
    const { batches } = this;
    // Checkpoints are large, and only the newest is needed.
    const previous = batches.pop();
    if (previous && (previous.tick > previous.after || batches.length === 0))
      batches.push({ ...previous, checkpoint: undefined });
    batches.push(batch);
    // The first batch is left alone, since it may be on its way to the disk.
    if (batches.length > MAX_QUEUED_BATCHES) batches.splice(1, 2, mergeWithoutRecords(batches[1], batches[2]));
  }

  /** Whether the waiting batches carry on from what the archive holds. */
  continues(stored: ResumeState | undefined): boolean {
    return this.batches.length === 0 || this.batches[0].after >= (stored?.tick ?? 0);
  }

  /** The state that the archive would give, once the waiting batches had been added to it. */
  addTo(stored: ResumeState | undefined, skipCheckpoints: number): ResumeState | undefined {
    const latest = this.batches.at(-1);
    if (!latest) return stored;
    const checkpoint = skipCheckpoints > 0 ? stored?.checkpoint : latest.checkpoint;
    const historyAt = (until: number): HistoryState | undefined => {
      if (stored && until < stored.tick) return stored.historyBeforeScenes;
      const history = new RecentHistory(structuredClone(stored?.history));
      for (const { records } of this.batches) history.add(records.filter(({ tick }) => tick <= until));
      return history;
    };
    const before = checkpoint?.show.beforeScenes;
    const { tick, time } = latest;
    return { tick, time, history: historyAt(tick)!, historyBeforeScenes: before && historyAt(before.tick), checkpoint };
  }
}
