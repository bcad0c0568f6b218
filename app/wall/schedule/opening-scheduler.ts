import { EventEmitter } from "node:events";
import type { Services } from "#app/system/services.ts";
import { type BackOff, type Job, Retry, runJob } from "#app/system/supervisor/jobs.ts";
import { MINUTE_MS } from "#app/system/time/clock.ts";
import type { Settings } from "#config/settings.ts";
import { isOpen } from "./hours.ts";
import type { RemoteOverride } from "./remote-override.ts";

const COMMAND_DEADLINE_MS = MINUTE_MS;
const COMMAND_BACK_OFF: BackOff = { firstMs: 10_000, maxMs: 5 * MINUTE_MS };

/** Opens and closes the show by its hours, and runs `hours.on_open` or `hours.on_close` until it succeeds. */
export class OpeningScheduler extends EventEmitter<{ change: [open: boolean] }> {
  #open: boolean | undefined;
  #command: Retry | undefined;
  #runningJob: Job<unknown> | undefined;

  constructor(
    private readonly services: Services,
    readonly override: RemoteOverride,
    private readonly runShellCommand: (command: string) => Job<unknown>,
  ) {
    super();
  }

  get open(): boolean {
    return this.#open ?? false;
  }

  /** Those in force, which another system may have overridden. */
  get hours(): Settings["hours"] {
    return this.override.current();
  }

  /** Call often. The first call counts as a change, so that a projector is switched correctly after a power cut. */
  update(): void {
    const open = isOpen(this.hours, this.services.clock.now());
    if (open === this.#open) return;
    this.#open = open;
    this.services.log(open ? "The show is open." : "The show is closed.");
    this.#runCommand(open ? "on_open" : "on_close");
    this.emit("change", open);
  }

  #runCommand(name: "on_open" | "on_close"): void {
    // A slow "on" must not reach the projector after the "off" that follows it.
    this.#command?.finish();
    this.#runningJob?.stop();
    this.#command = new Retry(this.services, {
      key: "opening command",
      backOff: COMMAND_BACK_OFF,
      // The command and its output are left out, since they often hold a projector's password.
      describeFailure: ({ message }) =>
        `The command in hours.${name} failed: ${message}. It will be tried again. Try it in a terminal.`,
      attempt: async () => {
        const command = this.hours[name];
        if (!command) return;
        this.#runningJob = this.runShellCommand(command);
        await runJob(this.services.clock, COMMAND_DEADLINE_MS, this.#runningJob);
      },
    });
  }
}
