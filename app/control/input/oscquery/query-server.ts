import type { IncomingMessage, Server } from "node:http";
import type { Socket } from "node:net";
import { type HttpBindings, serve } from "@hono/node-server";
import { Hono } from "hono";
import { sameSiteOnly } from "#app/control/console/guards.ts";
import { showName } from "#app/system/health/identity.ts";
import { keepListening } from "#app/system/network/keep-listening.ts";
import type { Services } from "#app/system/services.ts";
import { isLoopback } from "#config/loopback.ts";
import { type OscValue, writeMessage } from "../osc/packet.ts";
import type { PacketLimiter } from "../packet-limiter.ts";
import { KEEP_ALIVE_MS, MAX_CONNECTIONS } from "../sockets.ts";
import { addressSpace, currentValues, type QueryNode } from "./address-space.ts";
import { announce, announcedHostName } from "./announce.ts";
import { OscWebSockets } from "./web-socket.ts";

const VALUES_INTERVAL_MS = 100;
const EXTENSIONS = { ACCESS: true, VALUE: true, RANGE: true, DESCRIPTION: true };
const ATTRIBUTES = ["FULL_PATH", "CONTENTS", "TYPE", "ACCESS", "VALUE", "RANGE", "DESCRIPTION"];

interface QueryServerDependencies extends Services {
  limiter: PacketLimiter;
  isPaused(): boolean;
}

/** Describes the show's OSC addresses by OSCQuery, so that a controller can build its own panel. */
export class QueryServer {
  readonly webSockets: OscWebSockets;
  readonly #stops: (() => void)[];
  #server: Server | undefined;
  #values: Map<string, OscValue>;

  constructor(private readonly dependencies: QueryServerDependencies) {
    const { clock, settings } = dependencies;
    const { host, query_port: port } = settings.current.osc;
    const name = showName(settings.current);
    const names = [...settings.current.console.names, announcedHostName(name)];
    const access = { ...settings.current.console, host, names };
    this.webSockets = new OscWebSockets({ ...dependencies, access, addresses: new Set(this.#nodes().keys()) });
    this.#values = currentValues(settings.current, dependencies.isPaused());
    const app = new Hono<{ Bindings: HttpBindings }>()
      .use(sameSiteOnly(access))
      .get("*", ({ req, env }) => this.#answer(new URL(req.url), env.incoming));
    this.#stops = [
      keepListening(dependencies, `The OSCQuery port ${port}`, () => this.#listen(app, host, port)),
      clock.every(VALUES_INTERVAL_MS, () => this.#sendChangedValues()),
    ];
    if (!isLoopback(host)) this.#stops.push(announce(dependencies, { name, host, port }));
  }

  close(): void {
    for (const stop of this.#stops) stop();
    this.#server?.closeAllConnections();
    this.webSockets.close();
  }

  #listen(app: Hono<{ Bindings: HttpBindings }>, hostname: string, port: number): Server {
    const { clock, limiter } = this.dependencies;
    const serverOptions = { keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS };
    const server = serve({ fetch: app.fetch, hostname, port, serverOptions, overrideGlobalObjects: false }) as Server;
    server.maxConnections = 2 * MAX_CONNECTIONS;
    server.on("connection", (socket: Socket) => {
      if (!socket.remoteAddress || !limiter.isAllowed(socket.remoteAddress, clock.elapsed())) socket.destroy();
    });
    server.on("upgrade", (request, socket, head) => void this.webSockets.onUpgrade(request, socket, head));
    this.#server = server;
    return server;
  }

  #nodes(): Map<string, QueryNode> {
    return addressSpace(this.dependencies.settings.current, this.dependencies.isPaused());
  }

  async #hostInfo(request: IncomingMessage): Promise<object> {
    const { current } = this.dependencies.settings;
    // A controller that is offered LISTEN tries its WebSocket for ever.
    const extensions = { ...EXTENSIONS, LISTEN: await this.webSockets.wouldAccept(request) };
    return { NAME: showName(current), EXTENSIONS: extensions, OSC_PORT: current.osc.port, OSC_TRANSPORT: "UDP" };
  }

  async #answer({ pathname, searchParams }: URL, request: IncomingMessage): Promise<Response> {
    const [attribute] = searchParams.keys();
    if (attribute === "HOST_INFO") return Response.json(await this.#hostInfo(request));
    const node = this.#nodes().get(pathname.replace(/(.)\/$/, "$1"));
    if (!node) return new Response("The show has no such OSC address.", { status: 404 });
    if (attribute === undefined) return Response.json(node);
    if (!ATTRIBUTES.includes(attribute))
      return new Response(`The attributes are ${ATTRIBUTES.join(", ")}.`, { status: 400 });
    const value = node[attribute as keyof QueryNode];
    return value === undefined ? new Response(null, { status: 204 }) : Response.json({ [attribute]: value });
  }

  /** A panel's controls follow the show, whoever has changed it. */
  #sendChangedValues(): void {
    const values = currentValues(this.dependencies.settings.current, this.dependencies.isPaused());
    for (const [address, value] of values)
      if (value !== this.#values.get(address)) this.webSockets.send(address, writeMessage(address, [value]));
    this.#values = values;
  }
}
