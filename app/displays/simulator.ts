import type { FromPage, ToPage } from "../../renderer/protocol.ts";
import { Page } from "./pages.ts";

/** In beats of the stage, two a second. A page may take a while to load, and the archive to answer. */
const STARTING = 40;
const SILENCE = 8;
/** A river that fails within this many beats of its checkpoint is blamed on it. */
const PROBATION = 40;

export interface SimulatorHost {
  /** The message that begins the show. `passedOver` counts the latest checkpoints that are not to be trusted. */
  beginning(passedOver: number): Promise<ToPage>;
  started(): void;
  received(message: FromPage): void;
  log(line: string): void;
}

/** The hidden page that runs the river, started again from the archive whenever it fails. */
export class Simulator {
  page: Page | undefined;
  /** Whether it is reporting. */
  running = false;
  #patience = 0;
  #age = 0;
  #failures = 0;

  constructor(private readonly host: SimulatorHost) {}

  /** Call on every beat while the show is open. */
  tend(): void {
    if (!this.page) return this.#start();
    if (this.running && ++this.#age >= PROBATION) this.#failures = 0;
    if (--this.#patience <= 0) this.#fail("stopped answering");
  }

  stop(): void {
    this.page?.destroy();
    this.page = undefined;
    this.running = false;
  }

  #fail(how: string): void {
    this.host.log(`The simulator ${how}, and is being restarted.`);
    this.#failures++;
    this.stop();
  }

  #start(): void {
    const { host } = this;
    // The first failure is not held against the checkpoint. Then 1, 3, 7 back, and at last a new river.
    const passedOver = 2 ** Math.min(Math.max(0, this.#failures - 1), 8) - 1;
    [this.#patience, this.#age] = [STARTING, 0];
    this.page = new Page(
      "simulator.html",
      { show: false },
      {
        connected: (page): void =>
          void host.beginning(passedOver).then((message) => {
            page.send(message);
            host.started();
          }),
        received: (message): void => {
          if (message.type === "report") [this.running, this.#patience] = [true, SILENCE];
          if (message.type === "fault") this.#fail(`met a fault (${message.reason})`);
          else host.received(message);
        },
        gone: (reason): void => this.#fail(`ended (${reason})`),
      },
    );
  }
}
