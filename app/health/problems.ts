/** What is wrong now, in plain words. Each is logged once when it starts and once when it ends. */
export class Problems {
  readonly #current = new Map<string, string>();
  #closed = false;

  constructor(private readonly log: (line: string) => void) {}

  get all(): string[] {
    return [...this.#current.values()];
  }

  /** Raises the problem with this topic or, given no message, clears it. */
  set(topic: string, message: string | undefined): void {
    const before = this.#current.get(topic);
    if (before === message || this.#closed) return;
    this.log(message ?? `No longer so: ${before}`);
    if (message === undefined) this.#current.delete(topic);
    else this.#current.set(topic, message);
  }

  /** What fails while the show is being taken down is no problem. */
  close(): void {
    this.#closed = true;
  }
}
