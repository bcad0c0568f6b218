import { EventEmitter } from "node:events";
import { createBirpc } from "birpc";
import type { Services } from "#app/system/services.ts";
import { SupervisedChild } from "#app/system/supervisor/restart-on-crash.ts";
import { waitAtMost } from "#app/system/time/clock.ts";
import type { SimulatorCommand } from "#core/commands/commands.ts";
import type { NarrowestNeck, Report } from "#core/events/report.ts";
import { clamp } from "#core/geometry/geometry.ts";
import type { SceneChange } from "#core/lesson/scene.ts";
import type { FromPage, SimulatorApi, ToPage } from "#core/messages/page-messages.ts";
import type { Batch } from "#core/show/batches.ts";
import type { SoundFrame } from "#core/sound/sound-frame.ts";
import type { OpenPage, Page } from "../pages/page.ts";

const START_DEADLINE_MS = 20_000;
/** Longer than the archive client ever waits. */
const RESUME_DEADLINE_MS = 90_000;
const REPORT_DEADLINE_MS = 4000;

/** The simulator or, on a follower, the leader's. */
export interface ReportSource {
  readonly running: boolean;
  on(event: "report", listener: (report: Report, neck: NarrowestNeck) => void): unknown;
  once(event: "report", listener: () => void): unknown;
}

interface SimulatorEvents {
  started: [];
  report: [report: Report, neck: NarrowestNeck];
  soundFrame: [frame: SoundFrame];
  batch: [batch: Batch];
  sceneChange: [change: SceneChange];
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
  #receiveCall!: (call: unknown) => void;
  readonly #api = createBirpc<SimulatorApi>(
    {},
    {
      post: (call) => this.page?.send({ type: "rpc", call }),
      on: (listener) => (this.#receiveCall = listener),
      timeout: -1,
    },
  );

  constructor(
    private readonly services: Services,
    private readonly openPage: OpenPage,
    /** `skipCheckpoints` is how many of the latest checkpoints to distrust. */
    private readonly startMessage: (skipCheckpoints: number) => Promise<ToPage>,
  ) {
    super();
    this.#supervised = new SupervisedChild(services, { name: "The simulator", start: () => this.#startPage() });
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
    if (this.running) await waitAtMost(this.services.clock, REPORT_DEADLINE_MS, this.#api.flush());
    this.#supervised.stop();
  }

  #startPage(): Page {
    const supervised = this.#supervised;
    supervised.setDeadline(START_DEADLINE_MS, "did not start");
    const page = this.openPage({
      onConnected: () => void this.#startShow(page),
      onMessage: (message) => this.#onMessage(message),
      onCrash: (reason) => supervised.fail(`crashed (${reason})`),
    });
    return page;
  }

  async #startShow(page: Page): Promise<void> {
    this.#supervised.setDeadline(RESUME_DEADLINE_MS, "did not start");
    const message = await this.startMessage(checkpointsToSkip(this.#supervised.failuresInARow));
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
    else if (message.type === "sceneChange") this.emit("sceneChange", message.change);
    else if (message.type === "rpc") this.#receiveCall(message.call);
    else if (message.type === "error") this.#supervised.fail(`had an error (${message.reason})`);
  }
}
