import { TokenBucket } from "#core/basics/token-bucket.ts";
import { LruMap } from "#core/basics/lru-map.ts";

const MAX_LISTED = 20;

/** A total, and a count for each of the few kinds that were seen most recently. */
class RecentCounts<Kind extends object> {
  total = 0;
  readonly #recent = new LruMap<string, Kind & { count: number }>(MAX_LISTED);

  /** Returns how many of this kind there have been. */
  add(key: string, kind: Kind): number {
    const entry = this.#recent.get(key) ?? { ...kind, count: 0 };
    this.total++;
    this.#recent.set(key, entry);
    return ++entry.count;
  }

  /** The most recent first. */
  toJSON(): { total: number; recent: (Kind & { count: number })[] } {
    return { total: this.total, recent: [...this.#recent.values()].toReversed() };
  }
}

/** Counts OSC and TUIO input. The first drop of each kind is also logged, at a limited rate. */
export class TrafficLog {
  readonly received = new RecentCounts<{ sender: string; address: string }>();
  readonly dropped = new RecentCounts<{ sender: string; reason: string }>();
  readonly #logLimit = new TokenBucket({ perSecond: 0.2, burst: 10 });

  constructor(private readonly log: (line: string) => void) {}

  onReceived(sender: string, address: string): void {
    this.received.add(`${sender} ${address}`, { sender, address });
  }

  onDropped(sender: string, reason: string, now: number): void {
    if (this.dropped.add(`${sender} ${reason}`, { sender, reason }) === 1 && this.#logLimit.take(now))
      this.log(`Dropped input from ${sender}: ${reason}`);
  }
}
