import { Refusal, shown } from "../../../config/change.ts";
import type { Settings } from "../../../config/settings.ts";
import type { Command } from "../../../renderer/protocol.ts";
import { Fingers } from "../../../renderer/show/fingers.ts";
import type { Message } from "./packet.ts";
import { isPattern, matcher } from "./pattern.ts";
import { type Request, type Route, ROUTES } from "./routes.ts";

/** How long one half of a position waits for the other, in milliseconds. */
const PAIRING = 40;

function routesFor(address: string): Route[] {
  const addresses = isPattern(address) ? [...ROUTES.keys()].filter(matcher(address)) : [address];
  const routes = addresses.flatMap((known) => ROUTES.get(known) ?? []);
  if (routes.length === 0) throw new Refusal(`nothing answers to ${shown(address)}`);
  return routes;
}

/** One sender of OSC: its messages become commands, and its stream of positions becomes fingers. */
export class Controller {
  readonly #fingers: Fingers;
  readonly #position: { x?: number; y?: number } = {};
  #half: { axis: "x" | "y"; at: number } | undefined;

  constructor(
    private readonly settings: Settings["osc"],
    private readonly submit: (command: Command) => void,
  ) {
    this.#fingers = new Fingers(submit);
  }

  /** Throws a Refusal if no route that the address matches would take the message. */
  receive({ address, args }: Message, now: number): void {
    const refusals: unknown[] = [];
    const routes = routesFor(address);
    for (const route of routes) {
      try {
        const request = route.read(args);
        if (request) this.#carryOut(request, now);
      } catch (error) {
        refusals.push(error);
      }
    }
    if (refusals.length === routes.length) throw refusals[0];
  }

  /** Call often. A half position whose other half has not come is joined to the last one. */
  tend(now: number): void {
    if (this.#half && now - this.#half.at >= PAIRING) this.#touchPosition(now);
  }

  #carryOut(request: Request, now: number): void {
    if (request.type === "axis") {
      this.#position[request.axis] = request.value;
      if (this.#half && this.#half.axis !== request.axis) this.#touchPosition(now);
      else this.#half ??= { axis: request.axis, at: now };
    } else if (request.type !== "perturb") this.submit(request);
    else if (!this.#touch(request.x, request.y, request.strength, now)) throw new Refusal("too many touches at once");
  }

  #touchPosition(now: number): void {
    const { x, y } = this.#position;
    this.#half = undefined;
    if (x !== undefined && y !== undefined) this.#touch(x, y, 1, now);
  }

  #touch(x: number, y: number, strength: number, now: number): boolean {
    return this.#fingers.stream({ x, y: this.settings.flip_y ? 1 - y : y, strength }, now);
  }
}
