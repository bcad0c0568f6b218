import { Allowance } from "../../renderer/show/allowance.ts";

const MOST_LISTED = 20;

/** Counts things, and remembers the few kinds seen last. */
class Tally<Kind extends object> {
  total = 0;
  readonly #recent = new Map<string, Kind & { count: number }>();

  /** Returns how many of this kind there have been. */
  add(key: string, kind: Kind): number {
    const entry = this.#recent.get(key) ?? { ...kind, count: 0 };
    this.total++;
    this.#recent.delete(key);
    this.#recent.set(key, entry);
    if (this.#recent.size > MOST_LISTED) this.#recent.delete(this.#recent.keys().next().value!);
    return ++entry.count;
  }

  /** The most recent first. */
  toJSON(): { total: number; recent: (Kind & { count: number })[] } {
    return { total: this.total, recent: [...this.#recent.values()].toReversed() };
  }
}

/** What controllers have sent. Input that was not used is counted always, and logged without flooding the log. */
export class Traffic {
  readonly received = new Tally<{ sender: string; address: string }>();
  readonly dropped = new Tally<{ sender: string; reason: string }>();
  readonly #lines = new Allowance(0.2, 10);

  constructor(private readonly log: (line: string) => void) {}

  take(sender: string, address: string): void {
    this.received.add(`${sender} ${address}`, { sender, address });
  }

  drop(sender: string, reason: string, now: number): void {
    if (this.dropped.add(`${sender} ${reason}`, { sender, reason }) === 1 && this.#lines.take(now))
      this.log(`Dropped input from ${sender}: ${reason}`);
  }
}
