import { z } from "zod";
import { JsonFile, type JsonFormat } from "#app/system/files/json-file.ts";
import type { Services } from "#app/system/services.ts";
import type { Source } from "#core/events/actor.ts";
import { perturbationSource } from "#core/events/events.ts";
import type { Report } from "#core/events/report.ts";

/** A power cut can lose this much of the last touch's time. */
const SAVE_DELAY_MS = 10_000;

const FORMAT: JsonFormat<{ time: string }> = {
  name: "last-touch.json",
  schema: z.object({ time: z.iso.datetime() }),
  holds: "the time of the last touch",
};

/** What the simulator has reported since the app started, for the status. The last touch's time outlasts a restart. */
export class Activity {
  latestReport: Report | undefined;
  /** Milliseconds since 1970. */
  lastTouchTime: number | undefined;
  readonly perturbations: Record<Source, number> = { touch: 0, osc: 0, tuio: 0, idle: 0 };
  readonly #file: JsonFile<{ time: string }>;
  #savedTouchTime: number | undefined;

  constructor(
    private readonly services: Services,
    folder: string,
  ) {
    this.#file = new JsonFile(services, folder, FORMAT);
    this.lastTouchTime = this.#savedTouchTime = this.#file.value && Date.parse(this.#file.value.time);
  }

  save(): Promise<void> {
    const time = this.lastTouchTime;
    if (time !== undefined && time !== this.#savedTouchTime) {
      this.#savedTouchTime = time;
      this.#file.saveInBackground({ time: new Date(time).toISOString() });
    }
    return this.#file.settled();
  }

  onReport(report: Report): void {
    this.latestReport = report;
    for (const event of report.events) {
      const source = perturbationSource(event);
      if (source) this.perturbations[source]++;
      if (event.type === "touch") this.#onTouch();
    }
  }

  #onTouch(): void {
    const isSavePending = this.lastTouchTime !== this.#savedTouchTime;
    this.lastTouchTime = this.services.clock.now();
    if (!isSavePending) this.services.clock.after(SAVE_DELAY_MS, () => void this.save());
  }
}
