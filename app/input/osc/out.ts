import OSC from "osc-js";
import type { Settings } from "../../../config/settings.ts";
import type { Neck, Report } from "../../../renderer/protocol.ts";
import { Allowance } from "../../../renderer/show/allowance.ts";
import type { Problems } from "../../health/problems.ts";
import { type Link, openLink } from "./link.ts";

/** What is sent under `/bend/out/`, with its arguments in order. */
export const OUTPUTS = {
  cutoff: { args: ["x", "y", "length"], when: "At each cutoff in view. The loop's length is in widths." },
  touch: { args: ["x", "y"], when: "At each touch, from any source." },
  caption: { args: ["id"], when: "As a caption begins." },
  neck: { args: ["x", "y", "closeness"], when: "Steadily: the neck nearest to closing, from 0 to 1." },
  sinuosity: { args: ["v"], when: "Steadily: the river's length in view over the straight distance." },
} as const;

/** Tells sound and light what the river is doing. */
export class OscOut {
  readonly #links: Link[];
  readonly #steady: Allowance;

  constructor({ targets, out_rate }: Settings["osc"], problems: Problems) {
    this.#links = targets.map((target) => openLink(target, problems));
    this.#steady = new Allowance(out_rate, out_rate > 0 ? 1.5 : 0);
  }

  hear({ events, sinuosity }: Report, neck: Neck, now: number): void {
    if (this.#links.length === 0) return;
    for (const event of events) this.#send(event.type, event);
    if (!this.#steady.take(now)) return;
    this.#send("neck", neck);
    this.#send("sinuosity", { v: sinuosity });
  }

  close(): void {
    for (const link of this.#links) link.close();
  }

  #send(name: keyof typeof OUTPUTS, values: object): void {
    const message = new OSC.TypedMessage(`/bend/out/${name}`, []);
    for (const arg of OUTPUTS[name].args) {
      const value = (values as Record<string, string | number>)[arg];
      message.add(typeof value === "string" ? "s" : "f", value);
    }
    const packet = message.pack();
    for (const link of this.#links) link.send(packet);
  }
}
