import { type BrowserWindowConstructorOptions, type Input, screen } from "electron";
import { contactSchema, type Command, type Dressing, type FromPage } from "../../renderer/protocol.ts";
import { TICKS_PER_SECOND } from "../../renderer/river/clock.ts";
import { Fingers } from "../../renderer/show/fingers.ts";
import { Quality } from "../health/quality.ts";
import { type Display, geometryOf } from "./layout.ts";
import { Page } from "./pages.ts";

/** In beats of the stage, two a second. Shaders can take a while to compile in software. */
const STARTING = 40;
const SILENCE = 8;
const ASTRAY = 3;

export interface PaneHost {
  connected(pane: Pane): void;
  submit(command: Command): void;
  /** Returns whether it took the key. */
  key(input: Input): boolean;
  /** Someone has asked to close the window. */
  closing(): void;
}

/** One window on the river, and whether it is well. */
export class Pane {
  readonly page: Page;
  readonly quality = new Quality();
  fps = 0;
  renderer = "";
  /** Why it must be replaced, if it must. */
  failure: string | undefined;
  #patience = STARTING;
  #silence = 0;
  #astray = 0;
  #dressed = "";
  #dressing: Dressing;
  readonly #fingers: Fingers;

  constructor(
    /** A window that is not fullscreen may be moved to any. */
    readonly display: Display | undefined,
    options: BrowserWindowConstructorOptions,
    dressing: Dressing,
    private readonly host: PaneHost,
  ) {
    this.#dressing = dressing;
    this.#fingers = new Fingers((command) => host.submit(command));
    this.page = new Page(
      "view.html",
      { ...options, title: "The Bend", backgroundColor: dressing.ground },
      {
        connected: (): void => {
          this.#dressed = "";
          this.dress(this.#dressing);
          host.connected(this);
        },
        received: (message): void => this.#receive(message),
        gone: (reason): void => void (this.failure = `ended (${reason})`),
      },
    );
    const { window } = this.page;
    window.webContents.on("before-input-event", (event, input) => host.key(input) && event.preventDefault());
    window.on("close", (event) => {
      event.preventDefault();
      host.closing();
    });
  }

  get scale(): number {
    return this.#dressing.scale;
  }

  get lit(): boolean {
    return this.#dressing.placement !== undefined;
  }

  dress(dressing: Dressing): void {
    this.#dressing = dressing;
    if (JSON.stringify(dressing) === this.#dressed) return;
    this.#dressed = JSON.stringify(dressing);
    this.page.window.setBackgroundColor(dressing.ground);
    this.page.send({ type: "dress", dressing });
  }

  /** Call on every beat. `fed` says whether it has anything to draw. */
  tend(fed: boolean): void {
    const { window } = this.page;
    if (this.display && window.isMinimized()) window.restore();
    if (fed && !window.isMinimized() && --this.#patience <= 0) this.failure ??= "stopped drawing";
    if (++this.#silence > SILENCE / 2) this.fps = 0;
    // A display that blinks off for less than a beat still loses its window to another.
    const at = this.display && screen.getDisplayMatching(window.getBounds());
    this.#astray = at && geometryOf(at.bounds) !== geometryOf(this.display.bounds) ? this.#astray + 1 : 0;
    if (this.#astray >= ASTRAY) this.failure ??= "left its display";
  }

  #receive(message: FromPage): void {
    if (message.type === "frames") {
      Object.assign(this, { fps: message.fps, renderer: message.renderer });
      this.#silence = 0;
      if (message.fps === 0) return;
      this.#patience = Math.max(SILENCE, Math.min(this.#patience, message.settled ? 0 : STARTING));
      const possible = Math.min(TICKS_PER_SECOND, this.display?.displayFrequency || Infinity);
      if (message.settled) this.quality.hear(message.fps / possible);
    }
    if (message.type === "fault") this.#patience = Math.min(this.#patience, SILENCE / 2);
    if (message.type === "language" && typeof message.code === "string")
      this.host.submit({ type: "language", code: message.code });
    if (message.type === "contact" && contactSchema.safeParse(message.contact).success)
      this.#fingers.contact(message.contact, performance.now());
  }
}
