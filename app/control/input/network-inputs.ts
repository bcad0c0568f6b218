import type { Services } from "#app/system/services.ts";
import { restartOnChange } from "#app/system/supervisor/restart-on-change.ts";
import type { Settings } from "#config/settings.ts";
import type { SubmitCommand } from "#core/commands/commands.ts";
import { OscInput } from "./osc/osc-input.ts";
import { OscOutput } from "./osc/osc-output.ts";
import { PacketLimiter } from "./packet-limiter.ts";
import { listenOnPort } from "./sockets.ts";
import type { TrafficLog } from "./traffic-log.ts";
import { TuioTrackers } from "./tuio/tuio-trackers.ts";

const UPDATE_INTERVAL_MS = 25;

/** The settings that are read only as the sockets open. OSCQuery also uses the console's guards and the show's name. */
function socketSettings({ osc, tuio, console, show }: Settings): unknown[] {
  return [osc, { ...tuio, rock_radius: undefined }, osc.query_port > 0 && [console, show.name]];
}

/** The OSC and TUIO sockets, in and out. They are reopened whenever their settings change. */
export class NetworkInputs {
  trackers!: TuioTrackers;
  output!: OscOutput;
  #oscInput!: OscInput;
  #stopListening: (() => void)[] = [];

  constructor(
    private readonly services: Services,
    private readonly submit: SubmitCommand,
    private readonly traffic: TrafficLog,
  ) {
    const { clock, settings } = services;
    restartOnChange(settings, socketSettings, () => {
      this.#open();
      return () => this.#close();
    });
    clock.every(UPDATE_INTERVAL_MS, () => {
      this.#oscInput.update(clock.elapsed());
      this.trackers.update(clock.elapsed());
    });
  }

  #open(): void {
    const { services, submit, traffic } = this;
    const { osc, tuio } = services.settings.current;
    this.#oscInput = new OscInput(osc, submit);
    this.trackers = new TuioTrackers(tuio.trackers, submit);
    this.output = new OscOutput(services, osc);
    if (osc.port > 0) {
      const limiter = new PacketLimiter(osc.allow, traffic, (sender) => this.#oscInput.createReceiver(sender));
      this.#stopListening.push(listenOnPort(services, { name: "OSC", host: osc.host, port: osc.port }, limiter));
    }
    if (osc.query_port > 0) void this.#openQueryServer();
    const tuioPorts = new Set([tuio.port, ...tuio.trackers.map(({ port }) => port ?? 0)].filter((port) => port > 0));
    for (const port of tuioPorts) {
      const limiter = new PacketLimiter(tuio.allow, traffic, (sender) => this.trackers.createReceiver(sender, port));
      this.#stopListening.push(listenOnPort(services, { name: "TUIO", host: tuio.host, port }, limiter));
    }
  }

  async #openQueryServer(): Promise<void> {
    const { services, output } = this;
    const { QueryServer } = await import("./oscquery/query-server.ts");
    // The settings may have changed again meanwhile.
    if (output !== this.output) return;
    const { allow } = services.settings.current.osc;
    const limiter = new PacketLimiter(allow, this.traffic, (sender) => this.#oscInput.createReceiver(sender));
    const server = new QueryServer({ ...services, limiter, isPaused: (): boolean => output.paused });
    output.listener = server.webSockets;
    this.#stopListening.push(() => server.close());
  }

  #close(): void {
    for (const stop of this.#stopListening.splice(0)) stop();
    this.output.close();
    // The new inputs will not know these fingers, and so would never lift them.
    for (const input of [this.#oscInput, this.trackers]) input.liftAll(this.services.clock.elapsed());
  }
}
