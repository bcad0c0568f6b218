/** Time for every part to notice that the show has closed. */
const CLOSING_MS = 10_000;

/** Some things, such as the displays, are not checked while the show is closed. Their problems go, but have not ended. */
export class ClosedChecks {
  #closedAt: number | undefined;
  readonly #listedWhileClosed = new Set<string>();

  /** Call often, with the keys of the problems that are listed. */
  update(isOpen: boolean, listed: Iterable<string>, now: number): void {
    this.#closedAt = isOpen ? undefined : (this.#closedAt ?? now);
    if (now - (this.#closedAt ?? now) >= CLOSING_MS) for (const key of listed) this.#listedWhileClosed.add(key);
  }

  /** Whether this problem would be listed now, if it were still there. */
  isChecked(key: string): boolean {
    return this.#closedAt === undefined || this.#listedWhileClosed.has(key);
  }
}
