import type { Services } from "#app/system/services.ts";
import type { Settings } from "#config/settings.ts";
import { TokenBucket } from "#core/basics/token-bucket.ts";
import type { NarrowestNeck, Report } from "#core/events/report.ts";
import type { Position } from "#core/geometry/world.ts";
import { type OscValue, writeMessage } from "./packet.ts";
import { connectToTarget, type TargetConnection } from "./target-connection.ts";

/** What is sent under `/bend/out/`, with its arguments in order. */
export const OSC_OUTPUTS = {
  cutoff: { args: ["x", "y", "length"], when: "At each cutoff in view. The loop's length is in widths." },
  touch: { args: ["x", "y"], when: "At each touch, from any source." },
  caption: { args: ["id"], when: "As a caption begins." },
  flood: { args: ["phase"], when: "As a flood enters each phase: rising, crest, falling and over." },
  town: {
    args: ["id", "name", "state", "x", "y"],
    when: "When a town is founded, or becomes stranded, lost or standing again.",
  },
  river: { args: [], when: "As a new river begins." },
  look: { args: ["name"], when: "As the look changes." },
  cue: { args: ["name"], when: "As a cue that has a name runs." },
  "flood-level": { args: ["v"], when: "Continuously: the flood on the wall, from 0 to 1." },
  neck: {
    args: ["x", "y", "closeness"],
    when: "Continuously: the neck or chute in view that is nearest to a cutoff, from 0 to 1.",
  },
  sinuosity: { args: ["v"], when: "Continuously: the river's length in view over the straight distance." },
  years: { args: ["v"], when: "Continuously: river years since this river began." },
} as const;

/** This output's arguments differ in type, which Chataigne cannot show. So a listener can also have each one alone. */
export const MIXED_OUTPUT = "town";

/** A place out of the picture is given as the nearest on its edge. */
const isInView = ({ x, y }: Position): boolean => Math.min(x, y, 1 - x, 1 - y) > 0;

/** Sends the river's events and measurements to `osc.targets`. */
export class OscOutput {
  /** Whether the river was paused at the last report. */
  paused = false;
  /** Also gets every message. */
  listener: { send(address: string, packet: Uint8Array): void } | undefined;
  readonly #connections: TargetConnection[];
  readonly #continuousLimit: TokenBucket;

  constructor(
    private readonly services: Services,
    { targets, out_rate }: Settings["osc"],
  ) {
    this.#connections = targets.map((target) => connectToTarget(services, target));
    // Reports come at uneven moments. Half a token of slack keeps the average rate from falling short.
    this.#continuousLimit = new TokenBucket({ perSecond: out_rate, burst: out_rate > 0 ? 1.5 : 0 });
  }

  onReport({ events, sinuosity, years, paused, floodLevel }: Report, neck: NarrowestNeck): void {
    this.paused = paused;
    if (this.#connections.length === 0 && !this.listener) return;
    for (const event of events)
      if (event.type in OSC_OUTPUTS && !event.isHidden && (event.type !== "cutoff" || isInView(event)))
        this.#send(event.type as keyof typeof OSC_OUTPUTS, event);
    if (!this.#continuousLimit.take(this.services.clock.elapsed())) return;
    this.#send("neck", neck);
    this.#send("sinuosity", { v: sinuosity });
    this.#send("flood-level", { v: floodLevel });
    this.#send("years", { v: years });
  }

  close(): void {
    for (const connection of this.#connections) connection.close();
  }

  #send(name: keyof typeof OSC_OUTPUTS, values: object): void {
    const address = `/bend/out/${name}`;
    const args = OSC_OUTPUTS[name].args.map((arg) => (values as Record<string, OscValue>)[arg]);
    const packet = writeMessage(address, args);
    for (const connection of this.#connections) connection.send(packet);
    this.listener?.send(address, packet);
    if (name !== MIXED_OUTPUT) return;
    for (const [i, arg] of OSC_OUTPUTS[name].args.entries())
      this.listener?.send(`${address}/${arg}`, writeMessage(`${address}/${arg}`, [args[i]]));
  }
}
