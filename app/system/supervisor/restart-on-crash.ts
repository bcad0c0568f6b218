import type { Services } from "../services.ts";
import type { CancelTimer } from "../time/clock.ts";
import { type BackOff, backOffMs, type Child, startDeadline } from "./jobs.ts";

interface ChildOptions<Kind extends Child> {
  /** Starts a sentence, as in "The simulator". */
  name: string;
  start(supervised: SupervisedChild<Kind>): Kind;
  /** Leaves a failed child in place until its replacement exists, so that the desktop never shows. */
  overlap?: boolean;
}

const IMMEDIATE_RESTARTS = 2;
const RESTART_BACK_OFF: BackOff = { firstMs: 1000, maxMs: 30_000 };
/** A child that has worked for this long is healthy again. */
const STABLE_MS = 20_000;
/** Each failure in a row doubles the deadline of calls, up to this factor, in case the child is only slow. */
const MAX_DEADLINE_FACTOR = 8;

/** Keeps one child running. One that fails or misses a deadline is listed as a problem, and is restarted with back-off. */
export class SupervisedChild<Kind extends Child> {
  /** Undefined while it is stopped, or waiting to be restarted. */
  child: Kind | undefined;
  failuresInARow = 0;
  #failedChild: Kind | undefined;
  #callDeadlineMs = 0;
  #cancelDeadline: CancelTimer | undefined;
  #cancelRestart: CancelTimer | undefined;
  #cancelStable: CancelTimer | undefined;
  readonly #pendingCalls = new Set<(error: Error) => void>();

  constructor(
    private readonly services: Services,
    private readonly options: ChildOptions<Kind>,
  ) {}

  /** Does nothing if it is running already, or waiting to be restarted. */
  start(): void {
    if (this.child || this.#cancelRestart) return;
    try {
      this.child = this.options.start(this);
    } catch (error) {
      return this.#scheduleRestart(`could not start (${(error as Error).message})`);
    }
    this.#failedChild?.stop();
    this.#failedChild = undefined;
  }

  stop(): void {
    this.#release("was stopped")?.stop();
    this.#failedChild?.stop();
    this.#cancelRestart?.();
    this.#failedChild = this.#cancelRestart = undefined;
    this.#markStable();
  }

  /** Fails the child unless this is called again in time. `reason` follows the name, as in "stopped drawing". */
  setDeadline(ms: number, reason: string): void {
    this.#cancelDeadline?.();
    this.#cancelDeadline = startDeadline(this.services.clock, ms, () => this.fail(reason));
  }

  /** Gives the calls that are waiting this much longer, on top of a full deadline. */
  extendDeadline(ms: number): void {
    if (this.#pendingCalls.size > 0) this.setDeadline(this.#callDeadlineMs + ms, "stopped answering");
  }

  /** Call whenever the child shows that it works. */
  confirmWorking(): void {
    if (this.failuresInARow > 0) this.#cancelStable ??= this.services.clock.after(STABLE_MS, () => this.#markStable());
  }

  /** `reason` follows the name, as in "crashed". */
  fail(reason: string): void {
    const child = this.#release(reason);
    if (!child) return;
    if (this.options.overlap) this.#failedChild = child;
    else child.stop();
    this.#scheduleRestart(reason);
  }

  /** Starts the child if necessary, and calls it. While any call is waiting, the child must answer one within `ms`. */
  call<Result>(ms: number, request: (child: Kind) => Promise<Result>): Promise<Result> {
    this.start();
    const { child } = this;
    if (!child) return Promise.reject(new Error("its process is being restarted"));
    this.#callDeadlineMs = ms * Math.min(2 ** this.failuresInARow, MAX_DEADLINE_FACTOR);
    const restartDeadline = (): void => this.setDeadline(this.#callDeadlineMs, "stopped answering");
    if (this.#pendingCalls.size === 0) restartDeadline();
    return new Promise((resolve, reject) => {
      this.#pendingCalls.add(reject);
      const onAnswer = (): void => {
        if (!this.#pendingCalls.delete(reject)) return;
        this.confirmWorking();
        if (this.#pendingCalls.size > 0) restartDeadline();
        else this.#cancelDeadline?.();
      };
      request(child).finally(onAnswer).then(resolve, reject);
    });
  }

  /** Stops watching the current child, rejects its calls, and returns it. */
  #release(reason: string): Kind | undefined {
    const { child } = this;
    this.#cancelDeadline?.();
    this.#cancelStable?.();
    this.child = this.#cancelStable = undefined;
    for (const reject of this.#pendingCalls) reject(new Error(`its process ${reason}`));
    this.#pendingCalls.clear();
    return child;
  }

  #scheduleRestart(reason: string): void {
    const { name } = this.options;
    const failures = ++this.failuresInARow;
    const repeats = failures > 1 ? ` This is failure ${failures} in a row.` : "";
    this.services.problems.set(name, `${name} ${reason}, and is being restarted.${repeats}`);
    const waitMs = failures <= IMMEDIATE_RESTARTS ? 0 : backOffMs(RESTART_BACK_OFF, failures - IMMEDIATE_RESTARTS);
    this.#cancelRestart = this.services.clock.after(waitMs, () => {
      this.#cancelRestart = undefined;
      this.start();
    });
  }

  #markStable(): void {
    this.failuresInARow = 0;
    this.#cancelStable = undefined;
    this.services.problems.set(this.options.name, undefined);
  }
}
