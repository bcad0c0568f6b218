import { isDeepStrictEqual } from "node:util";
import type { Services } from "#app/system/services.ts";
import { SupervisedChild } from "#app/system/supervisor/restart-on-crash.ts";
import { TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import type { SubmitCommand } from "#core/commands/commands.ts";
import type { Actor } from "#core/events/actor.ts";
import { contactSchema } from "#core/input/contact.ts";
import { TouchFilter } from "#core/input/touch-filter.ts";
import type { FromPage } from "#core/messages/page-messages.ts";
import type { ViewConfig } from "#core/messages/view-config.ts";
import { AdaptiveResolution } from "./adaptive-resolution.ts";
import type { DesktopWindow, WindowListener } from "./desktop.ts";
import { type Display, formatGeometry } from "./layout.ts";

/** Shaders can take a long time to compile in software, and a floodplain to rebuild. */
const SLOW_FRAME_DEADLINE_MS = 20_000;
const FRAME_DEADLINE_MS = 4000;
const DEADLINE_AFTER_ERROR_MS = 2000;
/** A view reports once a second. After this long without a report, its frame rate counts as 0. */
const FRAME_RATE_STALE_MS = 2500;
/** A display that is off for even a moment loses its window to another display. This allows time for it to return. */
const MAX_DISPLACED_MS = 1000;

export interface DisplayWindowDependencies extends Services {
  openWindow(background: string, listener: WindowListener): DesktopWindow;
  submit: SubmitCommand;
  onConnected(window: DesktopWindow): void;
  onKey: WindowListener["onKey"];
  onCloseRequested(): void;
}

/** The view on one display. It passes on touches, measures the frame rate, and is replaced if it stops drawing. */
export class DisplayWindow {
  /** What WebGL calls its renderer, or "none" if there is no WebGL. */
  renderer = "";
  resolution = new AdaptiveResolution();
  readonly #supervised: SupervisedChild<DesktopWindow>;
  readonly #actor: Actor;
  #touchFilter!: TouchFilter;
  #frameRate = { fps: 0, reportedAt: -Infinity };
  #frameDeadlineMs = SLOW_FRAME_DEADLINE_MS;
  /** A driver can finish compiling a shader as it first draws with it, so until this time the view is not expected to draw. */
  #slowWorkEndsBy = 0;
  #lastInPlaceAt = 0;
  #hadErrorSinceLastFrame = false;

  constructor(
    private readonly dependencies: DisplayWindowDependencies,
    readonly display: Display,
    public config: ViewConfig,
  ) {
    const geometry = formatGeometry(display.bounds);
    this.#actor = { source: "touch", id: geometry };
    const name = `The window on display ${geometry}`;
    this.#supervised = new SupervisedChild(dependencies, { name, overlap: true, start: () => this.#openWindow() });
    this.#supervised.start();
  }

  get window(): DesktopWindow | undefined {
    return this.#supervised.child;
  }

  get showsRiver(): boolean {
    return this.config.placement !== undefined;
  }

  get fps(): number {
    const { fps, reportedAt } = this.#frameRate;
    return this.dependencies.clock.elapsed() - reportedAt < FRAME_RATE_STALE_MS ? fps : 0;
  }

  /** Call twice a second. */
  update(config: ViewConfig, simulatorRunning: boolean): void {
    const { window } = this;
    const changed = !isDeepStrictEqual(config, this.config);
    const now = this.dependencies.clock.elapsed();
    this.config = config;
    if (!window) return;
    if (changed) this.#sendConfig(window);
    window.keepInFront();
    const shouldDraw = this.showsRiver && simulatorRunning && !window.minimized;
    if (!shouldDraw) this.#restartDeadline();
    if (!this.showsRiver) this.#supervised.confirmWorking();
    if (!window.displaced) this.#lastInPlaceAt = now;
    else if (now - this.#lastInPlaceAt > MAX_DISPLACED_MS) this.#supervised.fail("was moved to another display");
  }

  close(): void {
    this.#supervised.stop();
  }

  #openWindow(): DesktopWindow {
    const { dependencies } = this;
    this.#touchFilter = new TouchFilter(this.#actor, dependencies.submit);
    this.resolution = new AdaptiveResolution();
    this.#frameRate.fps = 0;
    this.#lastInPlaceAt = dependencies.clock.elapsed();
    this.#frameDeadlineMs = SLOW_FRAME_DEADLINE_MS;
    this.#restartDeadline();
    // A failed window stays open until it is replaced, and its messages must be ignored meanwhile.
    const isCurrent = (): boolean => window === this.window;
    const window = dependencies.openWindow(this.config.background, {
      onConnected: () => {
        // A window can finish loading just after it was closed.
        if (!isCurrent()) return;
        this.#sendConfig(window);
        if (this.showsRiver) dependencies.onConnected(window);
      },
      onMessage: (message) => isCurrent() && this.#onMessage(message),
      onCrash: (reason) => isCurrent() && this.#supervised.fail(`crashed (${reason})`),
      onKey: dependencies.onKey,
      onCloseRequested: () => dependencies.onCloseRequested(),
    });
    return window;
  }

  #sendConfig(window: DesktopWindow): void {
    window.setBackground(this.config.background);
    window.send({ type: "configure", config: this.config });
  }

  #restartDeadline(): void {
    this.#hadErrorSinceLastFrame = false;
    const untilSlowWorkEnds = this.#slowWorkEndsBy - this.dependencies.clock.elapsed();
    this.#supervised.setDeadline(Math.max(this.#frameDeadlineMs, untilSlowWorkEnds), "stopped drawing");
  }

  #onError(reason: string): void {
    // Otherwise an error in every frame would put off the deadline for ever.
    if (this.#hadErrorSinceLastFrame) return;
    this.#hadErrorSinceLastFrame = true;
    this.#supervised.setDeadline(DEADLINE_AFTER_ERROR_MS, `had an error (${reason})`);
  }

  #onMessage(message: FromPage): void {
    const now = this.dependencies.clock.elapsed();
    if (message.type === "frameRate") {
      const { fps, steady, renderer } = message;
      this.renderer = renderer;
      this.#frameRate = { fps, reportedAt: now };
      if (fps === 0) return;
      // The shorter deadline applies while the view is steady.
      this.#frameDeadlineMs = steady ? FRAME_DEADLINE_MS : SLOW_FRAME_DEADLINE_MS;
      this.#restartDeadline();
      this.#supervised.confirmWorking();
      const possibleFps = Math.min(TICKS_PER_SECOND, this.display.displayFrequency || Infinity);
      if (steady) this.resolution.onFrameRate(fps / possibleFps);
    } else if (message.type === "expectSlowFrames") {
      this.#slowWorkEndsBy = now + SLOW_FRAME_DEADLINE_MS;
      this.#restartDeadline();
    } else if (message.type === "error") this.#onError(message.reason);
    else if (message.type === "language" && typeof message.code === "string")
      this.dependencies.submit({ type: "language", code: message.code }, this.#actor);
    else if (message.type === "contact" && contactSchema.safeParse(message.contact).success)
      this.#touchFilter.onContact(message.contact, now);
  }
}
