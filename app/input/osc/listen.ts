import { createSocket } from "node:dgram";
import { isIPv6 } from "node:net";
import { Refusal } from "../../../config/change.ts";
import type { Conductor } from "../../../renderer/show/conductor.ts";
import { keepListening } from "../../health/listen.ts";
import type { Problems } from "../../health/problems.ts";
import type { Drops } from "../drops.ts";
import { Controller } from "./controller.ts";
import { readPacket } from "./packet.ts";

const MOST_SENDERS = 64;

export function listenForOsc(conductor: Conductor, problems: Problems, drops: Drops): void {
  const { osc } = conductor.settings;
  if (osc.port === 0) return;
  const controllers = new Map<string, Controller>();
  const receive = (packet: Buffer, sender: string): void => {
    const now = performance.now();
    const controller = controllers.get(sender) ?? new Controller(osc, (command) => conductor.submit(command, "osc"));
    controllers.set(sender, controller);
    if (controllers.size > MOST_SENDERS) controllers.delete(controllers.keys().next().value!);
    for (const message of readPacket(packet)) {
      try {
        if (message instanceof Refusal) throw message;
        controller.receive(message, now);
      } catch (error) {
        drops.note(sender, (error as Error).message, now);
      }
    }
  };
  keepListening(`OSC port ${osc.port}`, problems, () =>
    createSocket(isIPv6(osc.host) ? "udp6" : "udp4", (packet, { address }) => receive(packet, address)).bind(
      osc.port,
      osc.host,
    ),
  );
  setInterval(() => controllers.forEach((controller) => controller.tend(performance.now())), 20);
}
