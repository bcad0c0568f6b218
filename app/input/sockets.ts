import { createSocket } from "node:dgram";
import { createServer, isIPv6, type Socket } from "node:net";
import { keepListening } from "../health/listen.ts";
import type { Problems } from "../health/problems.ts";
import type { Gate } from "./gate.ts";
import { Deframer } from "./osc/framing.ts";

export const MOST_CONNECTIONS = 32;
/** So that a controller whose cable was pulled gives its connection back. */
const KEEP_ALIVE_MS = 30_000;
const RECEIVE_BUFFER = 2 ** 21;

/** Listens on a port by both UDP and TCP. Returns how to stop. */
export function listen(name: string, host: string, port: number, gate: Gate, problems: Problems): () => void {
  const connections = new Set<Socket>();

  function accept(socket: Socket): void {
    const from = { address: socket.remoteAddress ?? "", port: socket.remotePort ?? 0 };
    const refuse = (reason?: string): void => {
      if (reason) gate.traffic.drop(from.address, reason, performance.now());
      socket.destroy();
    };
    socket.on("error", () => refuse()).on("close", () => connections.delete(socket));
    if (!from.address || !gate.admits(from.address, performance.now())) return refuse();
    if (connections.size >= MOST_CONNECTIONS) return refuse(`over ${MOST_CONNECTIONS} connections`);
    connections.add(socket);
    const deframer = new Deframer((packet) => gate.packet(packet, from, performance.now()));
    socket.on("data", (chunk: Buffer) => {
      try {
        deframer.push(chunk);
      } catch (error) {
        refuse((error as Error).message);
      }
      // One chunk a turn, so that a fast stream waits in the sender's own buffers and not in front of touches.
      socket.pause();
      setTimeout(() => socket.resume(), chunk.length / 1000);
    });
  }

  const stops = [
    keepListening(`${name} port ${port} (UDP)`, problems, () =>
      createSocket({ type: isIPv6(host) ? "udp6" : "udp4", recvBufferSize: RECEIVE_BUFFER }, (packet, from) =>
        gate.packet(packet, from, performance.now()),
      ).bind(port, host),
    ),
    keepListening(`${name} port ${port} (TCP)`, problems, () =>
      createServer({ keepAlive: true, keepAliveInitialDelay: KEEP_ALIVE_MS }, accept).listen(port, host),
    ),
  ];
  return () => {
    for (const stop of stops) stop();
    for (const socket of connections) socket.destroy();
  };
}
