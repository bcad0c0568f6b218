import type { CancelTimer, Clock } from "../time/clock.ts";

/** What is wrong now, in plain words. Each problem is logged once when it starts, and once when it ends. */
export class Problems {
  readonly #messages = new Map<string, string>();
  readonly #expiries = new Map<string, CancelTimer>();
  #closed = false;

  constructor(
    private readonly clock: Clock,
    private readonly log: (line: string) => void,
  ) {}

  get all(): string[] {
    return [...this.#messages.values()];
  }

  get byKey(): ReadonlyMap<string, string> {
    return this.#messages;
  }

  /** Sets the problem with this key. A message of undefined or false clears it. */
  set(key: string, message: string | undefined | false): void {
    const previous = this.#messages.get(key);
    if (previous === (message || undefined) || this.#closed) return;
    this.log(message || `Resolved: ${previous}`);
    if (message) this.#messages.set(key, message);
    else this.#messages.delete(key);
  }

  /** For something that is already over, but that staff should still be told of. */
  setTemporarily(ms: number, key: string, message: string): void {
    this.set(key, message);
    this.#expiries.get(key)?.();
    const cancel = this.clock.after(ms, () => this.set(key, undefined));
    this.#expiries.set(key, cancel);
  }

  /** Ignores all further changes. Parts fail as the show shuts down, and that is not worth reporting. */
  close(): void {
    this.#closed = true;
  }
}
