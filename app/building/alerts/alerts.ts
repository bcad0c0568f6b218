import * as z from "zod";
import { JsonFile, type JsonFormat } from "#app/system/files/json-file.ts";
import { showName } from "#app/system/health/identity.ts";
import { type HttpDependencies, httpRequest, StatusError } from "#app/system/network/http-request.ts";
import { describeNetworkError } from "#app/system/network/network-error.ts";
import type { BackOff } from "#app/system/supervisor/jobs.ts";
import { poll } from "#app/system/supervisor/poll.ts";
import { restartOnChange } from "#app/system/supervisor/restart-on-change.ts";
import { delay, MINUTE_MS } from "#app/system/time/clock.ts";
import { localTime } from "#app/system/time/dates.ts";
import { webhookAddress, webhookBody } from "./webhook-body.ts";

/** Slack takes one message a second. */
const INTERVAL_MS = 1000;
const BACK_OFF: BackOff = { firstMs: 5000, maxMs: 5 * MINUTE_MS };
/** A problem that returns within this time has not ended. It also gives a restarted show time to find its problems again. */
const ENDED_AFTER_MS = MINUTE_MS;
export const MAX_UNSENT = 50;
/** ntfy turns a message of over 4,096 bytes into an attachment. */
const MAX_MESSAGE_LENGTH = 1000;
const WEBHOOK_KEY = "webhook";
/** These statuses, unlike the others from 400 to 499, only ask for another try. */
const TRY_LATER = [408, 429];

const isRefusal = (error: unknown): error is StatusError =>
  error instanceof StatusError && error.status >= 400 && error.status < 500 && !TRY_LATER.includes(error.status);

/** Half of a character is not valid in JSON. */
const shortened = (message: string): string =>
  message.length > MAX_MESSAGE_LENGTH ? `${message.slice(0, MAX_MESSAGE_LENGTH)}…`.toWellFormed() : message;

const storedAlerts = z.object({ reported: z.array(z.tuple([z.string(), z.string()])), unsent: z.array(z.string()) });
type StoredAlerts = z.output<typeof storedAlerts>;

const FORMAT: JsonFormat<StoredAlerts> = {
  name: "alerts.json",
  schema: storedAlerts,
  holds: "the alerts that were waiting to be posted",
};

/** Time for every part to notice that the show has closed. */
const CLOSING_MS = 10_000;

/** Some things, such as the displays, are not checked while the show is closed. Their problems go, but have not ended. */
class ClosedChecks {
  #closedAt: number | undefined;
  readonly #listedWhileClosed = new Set<string>();

  /** Call often, with the keys of the problems that are listed. */
  update(isOpen: boolean, listed: Iterable<string>, now: number): void {
    this.#closedAt = isOpen ? undefined : (this.#closedAt ?? now);
    if (now - (this.#closedAt ?? now) >= CLOSING_MS) for (const key of listed) this.#listedWhileClosed.add(key);
  }

  /** Whether this problem would be listed now, if it were still there. */
  isChecked(key: string): boolean {
    return this.#closedAt === undefined || this.#listedWhileClosed.has(key);
  }
}

/** Posts each problem that lasts, and its end, to `alerts.webhook`. Each goes once, even across a restart. */
class Alerts {
  /** The problems whose start has been reported and whose end has not, by key. */
  readonly #reported: Map<string, string>;
  readonly #unsent: string[];
  /** When each key began or ended, for those where that has not been reported yet. */
  #changedAt = new Map<string, number>();
  readonly #closedChecks = new ClosedChecks();
  readonly #stops: (() => void)[];

  constructor(
    private readonly dependencies: HttpDependencies,
    private readonly file: JsonFile<StoredAlerts>,
    private readonly isOpen: () => boolean,
  ) {
    const stored = file.value;
    this.#reported = new Map(stored?.reported);
    this.#unsent = [...(stored?.unsent ?? [])];
    this.#stops = [
      dependencies.clock.every(INTERVAL_MS, () => this.#findChanges()),
      poll(dependencies, INTERVAL_MS, {
        key: WEBHOOK_KEY,
        backOff: BACK_OFF,
        describeFailure: (error) =>
          `Alerts cannot be posted to alerts.webhook: ${describeNetworkError(error)}. They are kept, and will be tried again.`,
        attempt: () => this.#sendOldest(),
      }),
    ];
  }

  readonly stop = (): void => this.#stops.forEach((stop) => stop());

  #findChanges(): void {
    const { clock, problems, settings } = this.dependencies;
    const now = clock.elapsed();
    const waiting = new Map<string, number>();
    this.#closedChecks.update(this.isOpen(), problems.byKey.keys(), now);
    for (const [key, message] of new Map([...this.#reported, ...problems.byKey])) {
      const isListed = problems.byKey.has(key);
      if (key === WEBHOOK_KEY || isListed === this.#reported.has(key)) continue;
      if (!isListed && !this.#changedAt.has(key) && !this.#closedChecks.isChecked(key)) continue;
      const changedAt = this.#changedAt.get(key) ?? now;
      const waitMs = isListed ? settings.current.alerts.after_minutes * MINUTE_MS : ENDED_AFTER_MS;
      if (now - changedAt < waitMs) waiting.set(key, changedAt);
      else this.#report(key, shortened(message), clock.now() - (now - changedAt));
    }
    this.#changedAt = waiting;
  }

  #report(key: string, message: string, time: number): void {
    const { current } = this.dependencies.settings;
    const hasEnded = this.#reported.delete(key);
    if (!hasEnded) this.#reported.set(key, message);
    const when = localTime(time, current.hours.time_zone).replace("T", " ");
    this.#unsent.push(`${showName(current)}: ${hasEnded ? "resolved at" : "a problem since"} ${when}\n${message}`);
    // The first may be on its way now, so those after it are dropped.
    if (this.#unsent.length > MAX_UNSENT) this.#unsent.splice(1, 2, this.#notice("too many alerts were waiting"));
    this.#save();
  }

  async #sendOldest(): Promise<void> {
    if (this.#unsent.length === 0) return;
    const { clock, log, settings } = this.dependencies;
    const { alerts } = settings.current;
    const post = (text: string): Promise<string> =>
      httpRequest(this.dependencies, webhookAddress(alerts), webhookBody(alerts, text));
    try {
      await post(this.#unsent[0]);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      // If the notice is taken, this one alert is at fault. If not, the webhook is, and every alert is kept.
      await delay(clock, INTERVAL_MS);
      await post(this.#notice("this service refused an alert"));
      log(`alerts.webhook refused this alert with status ${error.status}: ${this.#unsent[0].replaceAll("\n", ". ")}`);
    }
    this.#unsent.shift();
    this.#save();
  }

  /** Stands in for alerts that will never be posted. */
  #notice(reason: string): string {
    const name = showName(this.dependencies.settings.current);
    return `${name}: not everything was posted, because ${reason}\nThe show's log lists every problem.`;
  }

  /** A full disk is one of the things to report, so alerts go on without their file. */
  #save(): void {
    this.file.saveInBackground({ reported: [...this.#reported], unsent: [...this.#unsent] });
  }
}

export function startAlerts(dependencies: HttpDependencies, folder: string, isOpen: () => boolean): void {
  const file = new JsonFile(dependencies, folder, FORMAT);
  restartOnChange(
    dependencies.settings,
    ({ alerts }) => [alerts.webhook, alerts.format],
    ([webhook]) => (webhook ? new Alerts(dependencies, file, isOpen).stop : undefined),
  );
}
