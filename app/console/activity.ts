import type { Source } from "../../renderer/core/commands/actor.ts";
import { perturbationSource } from "../../renderer/core/events/events.ts";
import type { Report } from "../../renderer/core/events/report.ts";
import type { Clock } from "../time/clock.ts";

/** What the simulator has reported since the app started, for the status. */
export class Activity {
  latestReport: Report | undefined;
  /** Milliseconds since 1970. */
  lastTouchTime: number | undefined;
  readonly perturbations: Record<Source, number> = { touch: 0, osc: 0, tuio: 0, idle: 0 };

  constructor(private readonly clock: Clock) {}

  onReport(report: Report): void {
    this.latestReport = report;
    for (const event of report.events) {
      const source = perturbationSource(event);
      if (source) this.perturbations[source]++;
      if (event.type === "touch") this.lastTouchTime = this.clock.now();
    }
  }
}
