import { Refusal, shown } from "../../../config/change.ts";
import type { Settings } from "../../../config/settings.ts";
import type { Command } from "../../../renderer/protocol.ts";
import { Fingers } from "../../../renderer/show/fingers.ts";
import { MOST_SENDERS, type Receiver, type Sender } from "../gate.ts";
import { mapped } from "./mapping.ts";
import type { Message } from "./packet.ts";
import { isPattern, matcher } from "./pattern.ts";
import { type Request, type Route, ROUTES } from "./routes.ts";

/** How long one half of a position waits for the other, in milliseconds. */
const PAIRING = 40;

/** A position that arrives one value at a time. It belongs to a host, because each `oscsend` has a new port. */
interface Halves {
  x?: number;
  y?: number;
  waiting?: { axis: "x" | "y"; since: number };
  fingers: Fingers;
}

function routesFor(address: string): Route[] {
  const addresses = isPattern(address) ? [...ROUTES.keys()].filter(matcher(address)) : [address];
  const routes = addresses.flatMap((known) => ROUTES.get(known) ?? []);
  if (routes.length === 0) throw new Refusal(`nothing answers to ${shown(address)}`);
  return routes;
}

/** The senders of OSC: their messages become commands, and each one's stream of positions becomes fingers. */
export class Controllers {
  readonly #halves = new Map<string, Halves>();

  constructor(
    private readonly settings: Settings["osc"],
    private readonly submit: (command: Command) => void,
  ) {}

  receiverFor({ address }: Sender): Receiver {
    const fingers = new Fingers(this.submit);
    return {
      receive: (message, now): void => {
        const mappings = this.settings.map.filter(({ from }) => from === message.address);
        const messages =
          mappings.length > 0 ? mappings.flatMap((mapping) => mapped(message, mapping) ?? []) : [message];
        for (const one of messages) route(one, (request) => this.#carryOut(request, address, fingers, now));
      },
    };
  }

  /** Call often. A half position whose other half has not come is joined to the last one. */
  tend(now: number): void {
    for (const halves of this.#halves.values())
      if (halves.waiting && now - halves.waiting.since >= PAIRING) this.#join(halves, now);
  }

  #carryOut(request: Request, host: string, fingers: Fingers, now: number): void {
    if (request.type === "axis") {
      const halves = this.#halves.get(host) ?? { fingers };
      this.#halves.set(host, halves);
      if (this.#halves.size > MOST_SENDERS) this.#halves.delete(this.#halves.keys().next().value!);
      halves[request.axis] = request.value;
      if (halves.waiting && halves.waiting.axis !== request.axis) this.#join(halves, now);
      else halves.waiting ??= { axis: request.axis, since: now };
    } else if (request.type !== "perturb") this.submit(request);
    else if (!this.#touch(fingers, request, now)) throw new Refusal("too many touches at once");
  }

  #join(halves: Halves, now: number): void {
    const { x, y, fingers } = halves;
    halves.waiting = undefined;
    if (x !== undefined && y !== undefined) this.#touch(fingers, { x, y, strength: 1 }, now);
  }

  #touch(fingers: Fingers, { x, y, strength }: Record<"x" | "y" | "strength", number>, now: number): boolean {
    return fingers.stream({ x, y: this.settings.flip_y ? 1 - y : y, strength }, now);
  }
}

/** Throws a Refusal if no route that the address matches would take the message. */
function route({ address, args }: Message, carryOut: (request: Request) => void): void {
  const refusals: unknown[] = [];
  const routes = routesFor(address);
  for (const one of routes) {
    try {
      const request = one.read(args);
      if (request) carryOut(request);
    } catch (error) {
      refusals.push(error);
    }
  }
  if (refusals.length === routes.length) throw refusals[0];
}
