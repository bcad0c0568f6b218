import type { Input } from "electron";
import type { Services } from "#app/system/services.ts";
import { TokenBucket } from "#core/basics/token-bucket.ts";

const PROMPT_MS = 15_000;
const MAX_PIN_LENGTH = 40;

/** Lets staff quit with Ctrl+Shift+Q, followed by the PIN and Enter if a PIN is set. */
export class ExitPrompt {
  #typed = "";
  #visibleUntil = 0;
  readonly #attempts = new TokenBucket({ perSecond: 1 / 30, burst: 5 });

  constructor(
    private readonly services: Services,
    private readonly quit: () => void,
  ) {}

  /** What the wall shows while it waits for the PIN. */
  get text(): string | undefined {
    return this.#visible ? `Staff PIN, then Enter: ${"•".repeat(this.#typed.length)}` : undefined;
  }

  /** Returns whether it used the key. */
  onKey({ type, key, control, meta, shift }: Input): boolean {
    if (type !== "keyDown") return false;
    const { pin } = this.services.settings.current.staff;
    if ((control || meta) && shift && key.toLowerCase() === "q") {
      if (!pin) this.quit();
      this.#typed = "";
      this.#visibleUntil = this.services.clock.elapsed() + PROMPT_MS;
      return true;
    }
    if (!this.#visible) return false;
    if (key === "Enter" && this.#attempts.take(this.services.clock.elapsed()) && this.#typed === pin) this.quit();
    if (key === "Enter" || key === "Escape") this.#visibleUntil = 0;
    else if (key === "Backspace") this.#typed = this.#typed.slice(0, -1);
    else if (key.length === 1) this.#typed = (this.#typed + key).slice(0, MAX_PIN_LENGTH);
    return true;
  }

  get #visible(): boolean {
    return this.services.clock.elapsed() < this.#visibleUntil;
  }
}
