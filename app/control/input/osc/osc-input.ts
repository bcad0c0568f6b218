import type { OscMapping } from "#config/controller-schemas.ts";
import type { Settings } from "#config/settings.ts";
import { quoted, UserError } from "#config/user-error.ts";
import { LruMap } from "#core/basics/lru-map.ts";
import type { SubmitCommand } from "#core/commands/commands.ts";
import { isButtonRelease, toNumber } from "#core/commands/osc-arguments.ts";
import type { Actor } from "#core/events/actor.ts";
import type { Position } from "#core/geometry/world.ts";
import { TouchFilter, type TouchPoint } from "#core/input/touch-filter.ts";
import { flipAxes } from "../flip-axes.ts";
import { MAX_SENDERS, type Receiver, type Sender } from "../packet-limiter.ts";
import type { OscMessage } from "./packet.ts";
import { isPattern, matcher } from "./pattern.ts";
import { OSC_ROUTES, type OscRequest, type OscRoute } from "#core/commands/routes.ts";

/** How long a `/bend/x` waits for its `/bend/y`, or the reverse. */
export const AXIS_PAIRING_MS = 40;

/** One sender's identity, and the filter that turns its positions into fingers. */
interface OscSender {
  host: string;
  actor: Actor;
  touchFilter: TouchFilter;
}

/** A position that arrives as separate x and y messages. It is kept per host, since each `oscsend` uses a new port. */
interface SplitPosition {
  x?: number;
  y?: number;
  waiting?: { axis: "x" | "y"; since: number };
  sender: OscSender;
}

const lastPart = (address: string): string => address.slice(address.lastIndexOf("/") + 1);

function mapValues(args: unknown[], mapping: OscMapping): unknown[] {
  const { range, onto } = mapping;
  const values = args.map((arg) => (toNumber(arg) - range[0]) / (range[1] - range[0]));
  if (values.length === 1 && (mapping.flip_x || mapping.flip_y)) values[0] = 1 - values[0];
  else if (values.length >= 2 && !Number.isNaN(values[0] + values[1]))
    values.splice(0, 2, ...flipAxes([values[0], values[1]], mapping));
  return values.map((value, i) => (Number.isNaN(value) ? args[i] : onto[0] + value * (onto[1] - onto[0])));
}

/** Converts a controller's message by an `osc.map` entry. Returns undefined for the release of a button. */
function applyMapping({ args }: OscMessage, mapping: OscMapping): OscMessage | undefined {
  const { to: address, send } = mapping;
  if (send) return isButtonRelease(args[0]) ? undefined : { address, args: send };
  // A finger's id is no part of its position.
  const kept = ["/bend/finger", "/bend/tool"].includes(address) ? 1 : 0;
  return { address, args: [...args.slice(0, kept), ...mapValues(args.slice(kept), mapping)] };
}

function routesFor(address: string): OscRoute[] {
  const addresses = isPattern(address) ? [...OSC_ROUTES.keys()].filter(matcher(address)) : [address];
  const routes = addresses.flatMap((known) => OSC_ROUTES.get(known) ?? []);
  if (routes.length === 0) throw new UserError(`unknown address ${quoted(address)}`);
  // Otherwise /bend/* would replace the river, flood it and pause it.
  if (/[*?]/.test(lastPart(address)) && new Set(addresses.map(lastPart)).size > 1)
    throw new UserError(`${quoted(address)} matches different commands, so name them, as in /bend/{flood,replay}`);
  return routes;
}

/** Calls `handle` for each route that the address matches. Throws only if every one of them rejects the message. */
export function dispatch({ address, args }: OscMessage, handle: (request: OscRequest) => void): void {
  const errors: unknown[] = [];
  const routes = routesFor(address);
  for (const route of routes) {
    try {
      const request = route.read(args);
      if (request) handle(request);
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length === routes.length) throw errors[0];
}

/** Turns OSC messages into commands. */
export class OscInput {
  readonly #splitPositions = new LruMap<string, SplitPosition>(MAX_SENDERS);
  /** Numbered fingers are kept per host too. */
  readonly #fingersByHost = new LruMap<string, TouchFilter>(MAX_SENDERS);

  constructor(
    private readonly settings: Settings["osc"],
    private readonly submit: SubmitCommand,
  ) {}

  createReceiver({ address, port }: Sender): Receiver {
    const actor: Actor = { source: "osc", id: `${address}:${port}` };
    const sender: OscSender = { host: address, actor, touchFilter: new TouchFilter(actor, this.submit) };
    return {
      receive: (message, now): void => {
        const mappings = this.settings.map.filter(({ from }) => from === message.address);
        const messages =
          mappings.length > 0 ? mappings.flatMap((mapping) => applyMapping(message, mapping) ?? []) : [message];
        for (const mapped of messages) dispatch(mapped, (request) => this.#handle(request, sender, now));
      },
    };
  }

  /** Call often. If only one axis of a position arrives, the other axis keeps its last value. */
  update(now: number): void {
    for (const position of this.#splitPositions.values())
      if (position.waiting && now - position.waiting.since >= AXIS_PAIRING_MS) this.#complete(position, now);
  }

  #handle(request: OscRequest, sender: OscSender, now: number): void {
    if (request.type === "axis") this.#onAxis(request.axis, request.value, sender, now);
    else if (request.type === "finger") this.#onFinger(request.id, request.position, sender, now);
    else if (request.type === "fingerTool") this.submit(request.command, this.#fingersOf(sender).actorOf(request.id));
    else if (request.type !== "perturb") this.submit(request, sender.actor);
    else if (!this.#touch(sender, request, now)) throw new UserError("too many touches at once");
  }

  liftAll(now: number): void {
    for (const fingers of this.#fingersByHost.values()) fingers.liftAll(now);
  }

  #fingersOf({ host }: OscSender): TouchFilter {
    const fingers = this.#fingersByHost.get(host) ?? new TouchFilter({ source: "osc", id: host }, this.submit);
    this.#fingersByHost.set(host, fingers);
    return fingers;
  }

  #onFinger(id: string, position: Position | undefined, sender: OscSender, now: number): void {
    const fingers = this.#fingersOf(sender);
    if (!position) return fingers.lift(id, now);
    const point = { x: position.x, y: this.settings.flip_y ? 1 - position.y : position.y, strength: 1 };
    if (!fingers.touch(id, point, now)) throw new UserError("too many touches at once");
  }

  #onAxis(axis: "x" | "y", value: number, sender: OscSender, now: number): void {
    const position = this.#splitPositions.get(sender.host) ?? { sender };
    this.#splitPositions.set(sender.host, position);
    position[axis] = value;
    if (position.waiting && position.waiting.axis !== axis) this.#complete(position, now);
    else position.waiting ??= { axis, since: now };
  }

  #complete(position: SplitPosition, now: number): void {
    const { x, y, sender } = position;
    position.waiting = undefined;
    if (x !== undefined && y !== undefined) this.#touch(sender, { x, y, strength: 1 }, now);
  }

  #touch({ touchFilter }: OscSender, { x, y, strength }: TouchPoint, now: number): boolean {
    return touchFilter.stream({ x, y: this.settings.flip_y ? 1 - y : y, strength }, now);
  }
}
