import { withSeed } from "../config/settings.ts";
import type { FromPage, Report } from "../renderer/protocol.ts";
import type { Resumption } from "../renderer/show/batches.ts";
import { Conductor } from "../renderer/show/conductor.ts";
import type { Archivist } from "./archive/archivist.ts";
import type { ShowOptions } from "./cli/program.ts";
import { Stage } from "./displays/stage.ts";
import { Disk } from "./health/disk.ts";
import type { Life } from "./health/life.ts";
import type { Problems } from "./health/problems.ts";
import { Inputs } from "./input/inputs.ts";
import { Traffic } from "./input/traffic.ts";
import type { WatchedSettings } from "./settings/watch.ts";

const CLOCK_TOLERANCE_MS = 600_000;

/** What is there before the show begins. */
export interface Footing {
  options: ShowOptions;
  folder: string;
  log: (line: string) => void;
  problems: Problems;
  life: Life;
  watched: WatchedSettings;
  archivist: Archivist;
}

/** The parts of a running show, joined up. */
export class Installation implements Footing {
  declare readonly options: ShowOptions;
  declare readonly folder: string;
  declare readonly log: Footing["log"];
  declare readonly problems: Problems;
  declare readonly life: Life;
  declare readonly watched: WatchedSettings;
  declare readonly archivist: Archivist;
  readonly conductor: Conductor;
  readonly stage: Stage;
  readonly traffic: Traffic;
  readonly disk: Disk;
  inputs: Inputs;
  latest: Report | undefined;
  lastTouch: Date | undefined;
  calibrating: number | null = null;

  constructor(footing: Footing, resumed: Resumption | undefined) {
    Object.assign(this, footing);
    const { options, folder, log, problems, life, watched, archivist } = footing;
    const conductor = (this.conductor = new Conductor(withSeed(watched.settings, resumed?.checkpoint?.seed), (order) =>
      this.stage.order(order),
    ));
    const unused = [resumed];
    this.stage = new Stage(
      {
        log,
        problems,
        settings: () => conductor.settings,
        resume: async (passedOver) => (unused.length > 0 ? unused.pop() : archivist.resume(passedOver)),
        started: () => this.stage.order({ type: "rocks", rocks: conductor.rocks, source: "tuio" }),
        received: (message) => this.#receive(message),
        submit: (command) => conductor.submit(command, "touch"),
        quit: () => life.quit(),
      },
      options.windowed ?? false,
    );
    this.traffic = new Traffic(log);
    this.disk = new Disk(folder, problems);
    this.inputs = new Inputs(conductor.settings, conductor, this.traffic, problems);
  }

  reopenInputs(): void {
    this.inputs.close();
    this.inputs = new Inputs(this.conductor.settings, this.conductor, this.traffic, this.problems);
  }

  #receive(message: FromPage): void {
    if (message.type === "report") {
      const { report, neck } = message;
      this.latest = report;
      this.conductor.hear(report);
      this.inputs.out.hear(report, neck, performance.now());
      if (report.events.some(({ type }) => type === "touch")) this.lastTouch = new Date();
    } else if (message.type === "batch") {
      this.archivist.append(message.batch);
      const behind = message.batch.time > Date.now() + CLOCK_TOLERANCE_MS;
      this.problems.set(
        "clock",
        behind
          ? "The clock is behind the archive, whose dates run slow until it catches up. Check the time."
          : undefined,
      );
    }
  }
}
