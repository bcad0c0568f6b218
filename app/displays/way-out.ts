import type { Input } from "electron";
import { Allowance } from "../../renderer/show/allowance.ts";

const PROMPT_MS = 15_000;

/** Ctrl+Shift+Q, then the PIN and Enter if there is one. */
export class WayOut {
  #typed: string | undefined;
  #timer: NodeJS.Timeout | undefined;
  readonly #tries = new Allowance(1 / 30, 5);

  constructor(
    private readonly pin: () => string,
    private readonly quit: () => void,
  ) {}

  /** What the wall shows while it waits for the PIN. */
  get prompt(): string | undefined {
    return this.#typed === undefined ? undefined : `Staff PIN, then Enter: ${"•".repeat(this.#typed.length)}`;
  }

  /** Returns whether it took the key. */
  key({ type, key, control, meta, shift }: Input): boolean {
    if (type !== "keyDown") return false;
    if ((control || meta) && shift && key.toLowerCase() === "q") {
      if (!this.pin()) this.quit();
      this.#typed = "";
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => (this.#typed = undefined), PROMPT_MS);
    } else if (this.#typed === undefined) return false;
    else if (key === "Enter" || key === "Escape") {
      if (key === "Enter" && this.#tries.take(performance.now()) && this.#typed === this.pin()) this.quit();
      this.#typed = undefined;
    } else if (key === "Backspace") this.#typed = this.#typed.slice(0, -1);
    else if (key.length === 1) this.#typed = (this.#typed + key).slice(0, 40);
    return true;
  }
}
