import type { Settings } from "../../config/settings.ts";
import type { Report } from "../protocol.ts";
import type { Resumption } from "./batches.ts";
import { Conductor } from "./conductor.ts";
import { Show } from "./show.ts";

/** A show and its conductor in one thread, for wherever there is no main process. */
export class Unattended {
  readonly show: Show;
  readonly conductor: Conductor;

  constructor(settings: Settings, screenAspect?: number, from?: Resumption) {
    this.show = new Show(settings, screenAspect, from);
    this.conductor = new Conductor(settings, (order) => this.show.apply(order));
  }

  step(clock?: number): Report {
    this.show.step(clock);
    const report = this.show.report();
    this.conductor.hear(report);
    return report;
  }
}
