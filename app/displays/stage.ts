import { type BrowserWindowConstructorOptions, MessageChannelMain, screen } from "electron";
import type { Settings } from "../../config/settings.ts";
import {
  type Command,
  type Dressing,
  type FromPage,
  isSoftware,
  type Order,
  type Placement,
  type Position,
} from "../../renderer/protocol.ts";
import type { Resumption } from "../../renderer/show/batches.ts";
import type { Problems } from "../health/problems.ts";
import { type Display, geometryOf, layOut, WHOLE } from "./layout.ts";
import { Pane } from "./pane.ts";
import { Simulator } from "./simulator.ts";
import { WayOut } from "./way-out.ts";

const WINDOW_WIDTH = 1280;
const PHANTOM = 100;
const IDENTIFY_MS = 60_000;

export interface StageHost {
  settings(): Settings;
  resume(passedOver: number): Promise<Resumption | undefined>;
  /** A simulator has begun, and knows nothing of what came before. */
  started(): void;
  received(message: FromPage): void;
  submit(command: Command): void;
  quit(): void;
  log: (line: string) => void;
  problems: Problems;
}

interface Wanted {
  display: Display;
  /** None for a display that the show does not use, while it is being identified. */
  placement?: Placement;
}

/** The primary first. With every output off, X still reports one, of no use to anyone. */
export function displaysNow(): Display[] {
  const primary = screen.getPrimaryDisplay();
  const others = screen.getAllDisplays().filter(({ bounds }) => geometryOf(bounds) !== geometryOf(primary.bounds));
  return [primary, ...others].filter(({ bounds }) => Math.max(bounds.width, bounds.height) > PHANTOM);
}

/** The simulator and a pane for each display. On each beat, what there is is brought into line with what there should be. */
export class Stage {
  open = false;
  /** A place in the picture for someone to touch, to calibrate a tracker. */
  target: Position | undefined;
  readonly panes = new Map<string, Pane>();
  readonly #simulator: Simulator;
  readonly #wayOut: WayOut;
  #aspect = 16 / 9;
  #identifyUntil = 0;

  constructor(
    private readonly host: StageHost,
    private readonly windowed: boolean,
  ) {
    this.#wayOut = new WayOut(
      () => host.settings().staff.pin,
      () => host.quit(),
    );
    this.#simulator = new Simulator({
      log: host.log,
      received: (message): void => host.received(message),
      beginning: async (passedOver) => {
        const from = await host.resume(passedOver);
        return { type: "begin", settings: host.settings(), aspect: this.#aspect, from };
      },
      started: (): void => {
        for (const pane of this.panes.values()) this.#join(pane);
        host.started();
      },
    });
  }

  get running(): boolean {
    return this.#simulator.running;
  }

  order(order: Order): void {
    this.#simulator.page?.send({ type: "order", order });
  }

  /** Shows a test card on every display for a minute, or takes it away. */
  identify(): void {
    this.#identifyUntil = performance.now() < this.#identifyUntil ? 0 : performance.now() + IDENTIFY_MS;
  }

  /** Call twice a second. */
  tend(): void {
    const wanted = this.#wanted();
    const shown = new Set(wanted.map((one, i) => this.#show(one, i)));
    for (const [key, pane] of this.panes) {
      if (shown.has(key)) continue;
      pane.page.destroy();
      this.panes.delete(key);
    }
    if (this.open) this.#simulator.tend();
    else this.#simulator.stop();
    this.#noteProblems();
  }

  #wanted(): Wanted[] {
    const displays = displaysNow();
    const { windows, missing } = layOut(this.host.settings().display, displays);
    const absent = this.open && !this.windowed && (missing.length > 0 || displays.length === 0);
    this.host.problems.set(
      "displays",
      absent
        ? `A display is missing: ${missing.join(", ") || "there is none"}. Check its power and its cable.`
        : undefined,
    );
    if (windows.length > 0) {
      const {
        display: {
          bounds: { width, height },
        },
        placement,
      } = windows[0];
      this.#aspect = placement.aspect ?? (placement.rotate % 180 === 0 ? width / height : height / width);
    }
    if (this.windowed) return displays.slice(0, 1).map((display) => ({ display, placement: WHOLE }));
    const unused = displays.filter((display) => !windows.some((one) => one.display === display));
    return [...windows, ...(performance.now() < this.#identifyUntil ? unused.map((display) => ({ display })) : [])];
  }

  /** Returns the pane's key. Opening and closing make new panes, which is the nightly refresh. */
  #show({ display, placement }: Wanted, index: number): string {
    const lit = this.open && placement !== undefined;
    const key = `${this.windowed || geometryOf(display.bounds)} ${lit}`;
    const old = this.panes.get(key);
    old?.tend(lit && this.running);
    const settings = this.host.settings();
    const { id, label, bounds } = display;
    const dressing: Dressing = {
      placement: lit ? placement : undefined,
      ground: lit ? settings[settings.show.preset].ground : "#000000",
      scale: settings.display.quality === "auto" ? (old?.quality.scale ?? 1) : 1,
      cursor: this.windowed,
      card:
        performance.now() < this.#identifyUntil ? { number: index + 1, id, label, at: geometryOf(bounds) } : undefined,
      target: this.target,
      notice: this.#wayOut.prompt,
    };
    if (old && !old.failure) old.dress(dressing);
    else {
      const pane = new Pane(this.windowed ? undefined : display, this.#framing(display), dressing, {
        connected: (one): void => this.#join(one),
        submit: (command): void => this.host.submit(command),
        key: (input): boolean => this.#wayOut.key(input),
        closing: (): void => (this.windowed ? this.host.quit() : undefined),
      });
      this.panes.set(key, pane);
      if (old) this.host.log(`The view on ${geometryOf(bounds)} ${old.failure}, and has been replaced.`);
      old?.page.destroy();
    }
    return key;
  }

  #framing({ bounds }: Display): BrowserWindowConstructorOptions {
    if (!this.windowed) return { ...bounds, fullscreen: true, kiosk: true, frame: false };
    const { aspect } = this.host.settings().show;
    const shape = aspect === "auto" ? bounds.width / bounds.height : aspect;
    const width = Math.round(Math.min(WINDOW_WIDTH, bounds.width, 0.85 * bounds.height * shape));
    return { width, height: Math.round(width / shape), useContentSize: true };
  }

  /** Gives the two a port of their own, so that snapshots pass the main process by. */
  #join(pane: Pane): void {
    const simulator = this.#simulator.page;
    if (!pane.lit || !simulator?.connected || !pane.page.connected) return;
    const { port1, port2 } = new MessageChannelMain();
    simulator.send({ type: "port" }, port1);
    pane.page.send({ type: "port" }, port2);
  }

  #noteProblems(): void {
    const { problems } = this.host;
    const panes = [...this.panes.values()];
    const software = panes.some(({ renderer }) => isSoftware(renderer));
    problems.set(
      "software",
      software ? "The picture is drawn in software, which is slow. Install the graphics driver." : undefined,
    );
    const reduced = panes.some(({ scale }) => scale < 1);
    problems.set(
      "quality",
      reduced
        ? "Frames were late, so the picture is drawn below full resolution. Close other programs, or use a faster machine."
        : undefined,
    );
    const blind = panes.some(({ renderer }) => renderer === "none");
    problems.set(
      "webgl",
      blind ? "WebGL2 is not available, even in software. Reinstall the graphics driver." : undefined,
    );
  }
}
