import { Allowance } from "../../renderer/show/allowance.ts";

const MOST_KEPT = 20;

export interface Drop {
  sender: string;
  reason: string;
  count: number;
}

/** Input that was not used: counted always, listed in brief, and logged without flooding the log. */
export class Drops {
  #total = 0;
  readonly #recent = new Map<string, Drop>();
  readonly #lines = new Allowance(0.2, 10);

  constructor(private readonly log: (line: string) => void) {}

  note(sender: string, reason: string, now: number): void {
    const key = `${sender} ${reason}`;
    const drop = this.#recent.get(key) ?? { sender, reason, count: 0 };
    this.#total++;
    this.#recent.delete(key);
    this.#recent.set(key, drop);
    if (this.#recent.size > MOST_KEPT) this.#recent.delete(this.#recent.keys().next().value!);
    if (++drop.count === 1 && this.#lines.take(now)) this.log(`Dropped input from ${sender}: ${reason}`);
  }

  /** The most recent first. */
  get summary(): { total: number; recent: Drop[] } {
    return { total: this.#total, recent: [...this.#recent.values()].toReversed() };
  }
}
