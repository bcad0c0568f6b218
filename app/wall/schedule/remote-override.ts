import { z } from "zod";
import { JsonFile, type JsonFormat } from "#app/system/files/json-file.ts";
import type { Services } from "#app/system/services.ts";
import { MINUTE_MS } from "#app/system/time/clock.ts";
import { localTime } from "#app/system/time/dates.ts";
import type { Settings } from "#config/settings.ts";
import { isOpen, nextChanges } from "./hours.ts";

type Hours = Settings["hours"];

/** `since` is in milliseconds since 1970. */
const request = z.object({ open: z.boolean(), since: z.number() }).nullable();
type OpenRequest = z.output<typeof request>;

const FORMAT: JsonFormat<OpenRequest> = {
  name: "hub-request.json",
  schema: request,
  holds: "a hub's last request to sleep or wake",
};

const NEVER = "9999-12-31T00:00";

/** Lets another system open or close the show. That holds until the opening hours next say the same, even over a restart. */
export class RemoteOverride {
  #derived: { scheduled: Hours; request: OpenRequest; hours: Hours; endsAt: number } | undefined;
  readonly #file: JsonFile<OpenRequest>;

  constructor(
    private readonly services: Services,
    folder: string,
  ) {
    this.#file = new JsonFile(services, folder, FORMAT);
  }

  /** The hours to obey now. They say when the request ends, so they stay right for a follower that has lost its leader. */
  current(): Hours {
    const scheduled = this.services.settings.current.hours;
    const { value: request } = this.#file;
    if (!request) return scheduled;
    if (this.#derived?.scheduled !== scheduled || this.#derived.request !== request) {
      const endsAt = nextChanges(scheduled, request.since)[request.open ? "open" : "close"] ?? Infinity;
      const from = localTime(request.since, scheduled.time_zone);
      const until = endsAt === Infinity ? NEVER : localTime(endsAt, scheduled.time_zone);
      const override = { from, close: request.open ? until : from, until };
      this.#derived = { scheduled, request, endsAt, hours: { ...scheduled, override } };
    }
    const now = this.services.clock.now();
    if (now < this.#derived.endsAt && isOpen(scheduled, now) !== request.open) return this.#derived.hours;
    this.set(undefined);
    return scheduled;
  }

  /** Whether the show is open now, or at any minute of the next few. */
  opensWithin(minutes: number): boolean {
    const hours = this.current();
    for (let ahead = 0; ahead < minutes + 1; ahead++)
      if (isOpen(hours, this.services.clock.now() + Math.min(ahead, minutes) * MINUTE_MS)) return true;
    return false;
  }

  /** Undefined returns to the opening hours. */
  set(open: boolean | undefined): void {
    if (open !== this.#file.value?.open)
      this.#file.saveInBackground(open === undefined ? null : { open, since: this.services.clock.now() });
  }
}
