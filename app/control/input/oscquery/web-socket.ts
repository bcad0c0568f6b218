import { type IncomingMessage, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { Hono } from "hono";
import { type WebSocket, WebSocketServer } from "ws";
import * as z from "zod";
import { isLoopback } from "#config/loopback.ts";
import type { Settings } from "#config/settings.ts";
import { sameSiteOnly } from "#app/control/console/guards.ts";
import { passwordOnly } from "#app/control/console/passwords.ts";
import { parseJson } from "#app/system/network/parse-json.ts";
import type { Clock } from "#app/system/time/clock.ts";
import { MAX_PACKET_BYTES } from "../osc/packet.ts";
import type { PacketLimiter, Sender } from "../packet-limiter.ts";
import { MAX_CONNECTIONS, throttle } from "../sockets.ts";

/** A listener that falls this far behind misses messages, because a late cue is worse than none. */
const MAX_UNSENT_BYTES = 65_536;
const ACCEPTED = 204;

const listenCommand = z.object({ COMMAND: z.enum(["LISTEN", "IGNORE"]), DATA: z.string() });

interface WebSocketDependencies {
  clock: Clock;
  limiter: PacketLimiter;
  /** The console's settings, with the address that this listens on. */
  access: Settings["console"];
  addresses: ReadonlySet<string>;
}

/** OSC over WebSocket, with OSCQuery's LISTEN and IGNORE. Web pages can open a WebSocket, so it has the console's guards. */
export class OscWebSockets {
  readonly #server = new WebSocketServer({ noServer: true, maxPayload: MAX_PACKET_BYTES });
  /** The addresses that each client listens to. */
  readonly #clients = new Map<WebSocket, Set<string>>();
  readonly #guards: Hono;

  constructor(private readonly dependencies: WebSocketDependencies) {
    const { access, clock } = dependencies;
    this.#guards = new Hono()
      .use(sameSiteOnly(access), passwordOnly(access, clock))
      .all("*", (context) => context.body(null, ACCEPTED));
  }

  async onUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): Promise<void> {
    socket.on("error", () => socket.destroy());
    const from = { address: request.socket.remoteAddress ?? "", port: request.socket.remotePort ?? 0 };
    const verdict =
      this.#clients.size >= MAX_CONNECTIONS
        ? new Response(`There are ${MAX_CONNECTIONS} connections already.`, { status: 503 })
        : await this.#check(request).catch(() => new Response("That is no WebSocket.", { status: 400 }));
    if (verdict.status === ACCEPTED)
      return this.#server.handleUpgrade(request, socket, head, (client) => this.#accept(client, socket, from));
    const reason = await verdict.text();
    this.#drop(from, reason);
    const headers = [...verdict.headers].map(([name, value]) => `${name}: ${value}\r\n`).join("");
    const status = `HTTP/1.1 ${verdict.status} ${STATUS_CODES[verdict.status]}`;
    socket.end(`${status}\r\n${headers}Connection: close\r\n\r\n${reason}`, () => socket.destroy());
  }

  /** Whether the client that made this request would pass the guards. */
  async wouldAccept(request: IncomingMessage): Promise<boolean> {
    return (await this.#check(request)).status === ACCEPTED;
  }

  send(address: string, packet: Uint8Array): void {
    for (const [client, addresses] of this.#clients)
      if (addresses.has(address) && client.bufferedAmount < MAX_UNSENT_BYTES) client.send(packet);
  }

  close(): void {
    for (const client of this.#clients.keys()) client.terminate();
    this.#server.close();
  }

  async #check(incoming: IncomingMessage): Promise<Response> {
    if (!this.dependencies.access.password && !isLoopback(incoming.socket.remoteAddress ?? ""))
      return new Response("A WebSocket from another machine needs console.password.", { status: 403 });
    const headers = incoming.headers as Record<string, string>;
    // It is checked as a POST, since it can change the show.
    return this.#guards.request(`http://${headers.host}/`, { method: "POST", headers }, { incoming });
  }

  #accept(client: WebSocket, socket: Duplex, from: Sender): void {
    const { clock, limiter, addresses } = this.dependencies;
    const listened = new Set<string>();
    this.#clients.set(client, listened);
    throttle(clock, socket);
    client.on("close", () => this.#clients.delete(client));
    client.on("error", ({ message }) => this.#drop(from, message));
    client.on("message", (data: Buffer, isBinary) => {
      if (isBinary) return limiter.onPacket(data, from, clock.elapsed());
      const command = parseJson(listenCommand, data);
      if (!command || !addresses.has(command.DATA))
        this.#drop(from, "text must be LISTEN or IGNORE, with a known address");
      else if (command.COMMAND === "LISTEN") listened.add(command.DATA);
      else listened.delete(command.DATA);
    });
  }

  #drop({ address }: Sender, reason: string): void {
    this.dependencies.limiter.traffic.onDropped(address, reason, this.dependencies.clock.elapsed());
  }
}
