import type { Input } from "electron";
import { TokenBucket } from "#core/basics/token-bucket.ts";
import type { Clock } from "#app/system/time/clock.ts";

const PROMPT_MS = 15_000;
const MAX_PIN_LENGTH = 40;

/** Lets staff quit with Ctrl+Shift+Q, followed by the PIN and Enter if a PIN is set. */
export class ExitPrompt {
  #typed = "";
  #visibleUntil = 0;
  readonly #attempts = new TokenBucket({ perSecond: 1 / 30, burst: 5 });

  constructor(
    private readonly clock: Clock,
    private readonly pin: () => string,
    private readonly quit: () => void,
  ) {}

  /** What the wall shows while it waits for the PIN. */
  get text(): string | undefined {
    return this.#visible ? `Staff PIN, then Enter: ${"•".repeat(this.#typed.length)}` : undefined;
  }

  /** Returns whether it used the key. */
  onKey({ type, key, control, meta, shift }: Input): boolean {
    if (type !== "keyDown") return false;
    if ((control || meta) && shift && key.toLowerCase() === "q") {
      if (!this.pin()) this.quit();
      this.#typed = "";
      this.#visibleUntil = this.clock.elapsed() + PROMPT_MS;
      return true;
    }
    if (!this.#visible) return false;
    if (key === "Enter" && this.#attempts.take(this.clock.elapsed()) && this.#typed === this.pin()) this.quit();
    if (key === "Enter" || key === "Escape") this.#visibleUntil = 0;
    else if (key === "Backspace") this.#typed = this.#typed.slice(0, -1);
    else if (key.length === 1) this.#typed = (this.#typed + key).slice(0, MAX_PIN_LENGTH);
    return true;
  }

  get #visible(): boolean {
    return this.clock.elapsed() < this.#visibleUntil;
  }
}
