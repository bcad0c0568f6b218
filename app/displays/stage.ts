import { EventEmitter } from "node:events";
import { MessageChannelMain, screen } from "electron";
import { PRESETS } from "../../config/presets.ts";
import type { Settings } from "../../config/settings.ts";
import {
  type Contact,
  contactSchema,
  type FromPage,
  type Neck,
  type Order,
  type Report,
} from "../../renderer/protocol.ts";
import type { Batch, Resumption } from "../../renderer/show/batches.ts";
import { Page } from "./pages.ts";

const WINDOW_WIDTH = 1280;

/** The hidden simulator and the view, joined by a port of their own so that snapshots pass the main process by. */
export class Stage extends EventEmitter<{ report: [Report, Neck]; batch: [Batch]; contact: [Contact]; blind: [] }> {
  fps = 0;
  renderer = "";
  readonly #simulator: Page;
  readonly #view: Page;

  constructor(settings: () => Settings, resume: () => Promise<Resumption | undefined>, windowed: boolean) {
    super();
    const { show } = settings();
    const { bounds, workArea } = screen.getPrimaryDisplay();
    const shape = show.aspect === "auto" ? bounds.width / bounds.height : show.aspect;
    const width = Math.round(Math.min(WINDOW_WIDTH, workArea.width, 0.9 * workArea.height * shape));
    const placing = windowed
      ? { width, height: Math.round(width / shape), useContentSize: true }
      : { ...bounds, fullscreen: true, frame: false };
    const received = (message: FromPage): void => this.#receive(message);

    this.#simulator = new Page(
      "simulator.html",
      { show: false },
      {
        received,
        connected: (simulator): void => {
          void resume().then((from) => simulator.send({ type: "begin", settings: settings(), aspect: shape, from }));
          this.#join();
        },
      },
    );
    const look = { title: "The Bend", backgroundColor: PRESETS[show.preset].palette.ground };
    this.#view = new Page(
      windowed ? "view.html" : "view.html#wall",
      { ...placing, ...look },
      { received, connected: (): void => this.#join() },
    );
    this.#view.window.on("closed", () => this.#simulator.window.isDestroyed() || this.#simulator.window.close());
  }

  order(order: Order): void {
    this.#simulator.send({ type: "order", order });
  }

  async screenshot(): Promise<Buffer> {
    return (await this.#view.window.webContents.capturePage()).toPNG();
  }

  #join(): void {
    if (!this.#simulator.connected || !this.#view.connected) return;
    const { port1, port2 } = new MessageChannelMain();
    this.#simulator.send({ type: "port" }, port1);
    this.#view.send({ type: "port" }, port2);
  }

  #receive(message: FromPage): void {
    if (message.type === "report") this.emit("report", message.report, message.neck);
    if (message.type === "batch") this.emit("batch", message.batch);
    if (message.type === "no-webgl") this.emit("blind");
    if (message.type === "frames") Object.assign(this, { fps: message.fps, renderer: message.renderer });
    if (message.type === "contact" && contactSchema.safeParse(message.contact).success)
      this.emit("contact", message.contact);
  }
}
