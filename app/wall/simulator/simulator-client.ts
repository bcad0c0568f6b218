import { EventEmitter } from "node:events";
import type { SimulatorCommand } from "../../../renderer/core/commands/commands.ts";
import type { NarrowestNeck, Report } from "../../../renderer/core/events/report.ts";
import type { FromPage, ToPage } from "../../../renderer/core/messages/page-messages.ts";
import { clamp } from "../../../renderer/core/geometry/geometry.ts";
import type { Batch } from "../../../renderer/core/show/batches.ts";
import type { SoundFrame } from "../../../renderer/core/sound/sound-frame.ts";
import type { Services } from "../../system/health/services.ts";
import type { Page, PageListener } from "../pages/page.ts";
import { SupervisedChild } from "../../system/supervisor/supervised-child.ts";
import { waitAtMost } from "../../system/time/clock.ts";

const START_DEADLINE_MS = 20_000;
/** Longer than the archive client ever waits. */
const RESUME_DEADLINE_MS = 90_000;
const REPORT_DEADLINE_MS = 4000;

export interface SimulatorDependencies extends Pick<Services, "clock" | "problems"> {
  openPage(listener: PageListener): Page;
  /** `skipCheckpoints` is how many of the latest checkpoints to distrust. */
  startMessage(skipCheckpoints: number): Promise<ToPage>;
}

interface SimulatorEvents {
  started: [];
  report: [report: Report, neck: NarrowestNeck];
  soundFrame: [frame: SoundFrame];
  batch: [batch: Batch];
}

/** The first failure is not blamed on the checkpoint. After that it goes back 1, 3, 7 and so on, and at last to a new river. */
function checkpointsToSkip(failures: number): number {
  return 2 ** clamp(failures - 1, 0, 8) - 1;
}

/** The main process's side of the simulator page. Whenever the page fails, it is restarted from the archive. */
export class SimulatorClient extends EventEmitter<SimulatorEvents> {
  readonly #supervised: SupervisedChild<Page>;
  #reportingPage: Page | undefined;
  #stopping: Promise<void> | undefined;
  #onFlushed: (() => void) | undefined;

  constructor(private readonly dependencies: SimulatorDependencies) {
    super();
    this.#supervised = new SupervisedChild(dependencies, { name: "The simulator", start: () => this.#openPage() });
  }

  get page(): Page | undefined {
    return this.#supervised.child;
  }

  get running(): boolean {
    return this.page !== undefined && this.page === this.#reportingPage;
  }

  start(): void {
    this.#supervised.start();
  }

  /** First collects the seconds since the last batch, so that they reach the archive. */
  stop(): Promise<void> {
    this.#stopping ??= this.#flushAndStop().finally(() => (this.#stopping = undefined));
    return this.#stopping;
  }

  send(command: SimulatorCommand): void {
    this.page?.send({ type: "command", command });
  }

  async #flushAndStop(): Promise<void> {
    if (this.running) {
      const flushed = new Promise<void>((resolve) => (this.#onFlushed = resolve));
      this.page!.send({ type: "flush" });
      await waitAtMost(this.dependencies.clock, REPORT_DEADLINE_MS, flushed);
    }
    this.#supervised.stop();
  }

  #openPage(): Page {
    const supervised = this.#supervised;
    supervised.setDeadline(START_DEADLINE_MS, "did not start");
    const page = this.dependencies.openPage({
      onConnected: () => void this.#startShow(page),
      onMessage: (message) => this.#onMessage(message),
      onCrash: (reason) => supervised.fail(`crashed (${reason})`),
    });
    return page;
  }

  async #startShow(page: Page): Promise<void> {
    this.#supervised.setDeadline(RESUME_DEADLINE_MS, "did not start");
    const message = await this.dependencies.startMessage(checkpointsToSkip(this.#supervised.failuresInARow));
    if (page !== this.page) return;
    this.#supervised.setDeadline(START_DEADLINE_MS, "did not start");
    page.send(message);
    this.emit("started");
  }

  #onMessage(message: FromPage): void {
    if (message.type === "report") {
      this.#reportingPage = this.page;
      this.#supervised.confirmWorking();
      this.#supervised.setDeadline(REPORT_DEADLINE_MS, "stopped answering");
      this.emit("report", message.report, message.neck);
    } else if (message.type === "batch") this.emit("batch", message.batch);
    else if (message.type === "soundFrame") this.emit("soundFrame", message.frame);
    else if (message.type === "flushed") this.#onFlushed?.();
    else if (message.type === "error") this.#supervised.fail(`had an error (${message.reason})`);
  }
}
