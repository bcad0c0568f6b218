import { createSocket } from "node:dgram";
import { createServer, isIPv6, type Socket } from "node:net";
import type { Duplex } from "node:stream";
import { keepListening } from "#app/system/network/keep-listening.ts";
import type { Services } from "#app/system/services.ts";
import type { Clock } from "#app/system/time/clock.ts";
import { Deframer } from "./osc/framing.ts";
import type { PacketLimiter } from "./packet-limiter.ts";

export const MAX_CONNECTIONS = 32;
/** Keep-alive probes free the connection of a controller whose cable was pulled. */
export const KEEP_ALIVE_MS = 30_000;
const RECEIVE_BUFFER = 2 ** 21;

/** Reads at most 1 MB a second. A faster stream then waits in the sender's buffers, and cannot delay touches. */
export function throttle(clock: Clock, socket: Duplex): void {
  socket.on("data", ({ length }: Buffer) => {
    socket.pause();
    clock.after(length / 1000, () => socket.resume());
  });
}

/** Listens on a port by both UDP and TCP. Returns a function that stops it. */
export function listenOnPort(
  services: Services,
  { name, host, port }: { name: string; host: string; port: number },
  limiter: PacketLimiter,
): () => void {
  const { clock } = services;
  const connections = new Set<Socket>();

  function accept(socket: Socket): void {
    const from = { address: socket.remoteAddress ?? "", port: socket.remotePort ?? 0 };
    const disconnect = (reason?: string): void => {
      if (reason) limiter.traffic.onDropped(from.address, reason, clock.elapsed());
      socket.destroy();
    };
    socket.on("error", () => disconnect()).on("close", () => connections.delete(socket));
    if (!from.address || !limiter.isAllowed(from.address, clock.elapsed())) return disconnect();
    if (connections.size >= MAX_CONNECTIONS) return disconnect(`over ${MAX_CONNECTIONS} connections`);
    connections.add(socket);
    const deframer = new Deframer((packet) => limiter.onPacket(packet, from, clock.elapsed()));
    socket.on("data", (chunk: Buffer) => {
      try {
        deframer.push(chunk);
      } catch (error) {
        disconnect((error as Error).message);
      }
    });
    throttle(clock, socket);
  }

  const stops = [
    keepListening(services, `${name} port ${port} (UDP)`, () =>
      createSocket({ type: isIPv6(host) ? "udp6" : "udp4", recvBufferSize: RECEIVE_BUFFER }, (packet, from) =>
        limiter.onPacket(packet, from, clock.elapsed()),
      ).bind(port, host),
    ),
    keepListening(services, `${name} port ${port} (TCP)`, () =>
      createServer({ keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS }, accept).listen(port, host),
    ),
  ];
  return () => {
    for (const stop of stops) stop();
    for (const socket of connections) socket.destroy();
  };
}
