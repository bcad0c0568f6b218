import type { Settings } from "../../config/settings.ts";
import type { Conductor } from "../../renderer/show/conductor.ts";
import type { Problems } from "../health/problems.ts";
import { Gate } from "./gate.ts";
import { Controllers } from "./osc/controller.ts";
import { OscOut } from "./osc/out.ts";
import { listen } from "./sockets.ts";
import type { Traffic } from "./traffic.ts";
import { Table } from "./tuio/table.ts";

const TEND_MS = 25;

/** Everything that speaks OSC or TUIO, as one set of settings has it. */
export class Inputs {
  readonly table: Table;
  readonly out: OscOut;
  readonly #stops: (() => void)[] = [];

  constructor({ osc, tuio }: Settings, conductor: Conductor, traffic: Traffic, problems: Problems) {
    const controllers = new Controllers(osc, (command) => conductor.submit(command, "osc"));
    const table = (this.table = new Table(tuio.trackers, (command) => conductor.submit(command, "tuio")));
    this.out = new OscOut(osc, problems);
    if (osc.port > 0) {
      const gate = new Gate(osc.allow, traffic, (from) => controllers.receiverFor(from));
      this.#stops.push(listen("OSC", osc.host, osc.port, gate, problems));
    }
    for (const port of new Set([tuio.port, ...tuio.trackers.map((tracker) => tracker.port ?? 0)].filter(Boolean))) {
      const gate = new Gate(tuio.allow, traffic, (from) => table.receiverFor(from, port));
      this.#stops.push(listen("TUIO", tuio.host, port, gate, problems));
    }
    const timer = setInterval(() => [controllers, table].forEach((one) => one.tend(performance.now())), TEND_MS);
    this.#stops.push(
      () => clearInterval(timer),
      () => conductor.submit({ type: "rocks", rocks: [] }, "tuio"),
    );
  }

  close(): void {
    for (const stop of this.#stops) stop();
    this.out.close();
  }
}
