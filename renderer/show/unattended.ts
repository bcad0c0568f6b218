import type { Settings } from "../../config/settings.ts";
import type { Report } from "../protocol.ts";
import { Conductor } from "./conductor.ts";
import { Show } from "./show.ts";

/** A show and its conductor in one thread, for wherever there is no main process. */
export class Unattended {
  readonly show: Show;
  readonly conductor: Conductor;

  constructor(settings: Settings, screenAspect?: number) {
    this.show = new Show(settings, screenAspect);
    this.conductor = new Conductor(settings, (order) => this.show.apply(order));
  }

  step(): Report {
    this.show.step();
    const report = this.show.report();
    this.conductor.hear(report);
    return report;
  }
}
