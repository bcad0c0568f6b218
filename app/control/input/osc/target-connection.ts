import { createSocket } from "node:dgram";
import { connect, isIPv6 } from "node:net";
import type { Services } from "#app/system/services.ts";
import { OSC_TARGET_PATTERN } from "#config/controller-schemas.ts";
import { frameWithLength, frameWithSlip } from "./framing.ts";

const RETRY_MS = 2000;

export interface TargetConnection {
  /** A packet that cannot be sent now is dropped, because a late cue is worse than none. */
  send(packet: Uint8Array): void;
  close(): void;
}

/** Connects to one entry of `osc.targets`, and reconnects whenever the connection fails. */
export function connectToTarget({ clock, problems }: Services, target: string): TargetConnection {
  const [, scheme = "udp", ipv6, name, digits] = OSC_TARGET_PATTERN.exec(target.toLowerCase())!;
  const host = ipv6 ?? name;
  const port = Number(digits);
  /** Undefined until the socket is connected. */
  let send: TargetConnection["send"] | undefined;
  /** Closes the socket, or cancels the wait for the next attempt. */
  let close: () => void;

  function onError(error: NodeJS.ErrnoException): void {
    // Over UDP, this only means that nothing is listening yet.
    if (scheme === "udp" && error.code === "ECONNREFUSED") return;
    problems.set(
      target,
      `OSC cannot be sent to ${target}: ${error.message}. The show tries again every ${RETRY_MS / 1000} s.`,
    );
    close();
    send = undefined;
    close = clock.after(RETRY_MS, open);
  }

  function openUdp(): void {
    const socket = createSocket(isIPv6(host) ? "udp6" : "udp4").on("error", onError);
    close = (): void => void socket.close();
    // Connecting a UDP socket proves nothing. A firewall or a missing route shows only when a packet is sent.
    const onSent = (error: Error | null): void => (error ? onError(error) : problems.set(target, undefined));
    socket.once("listening", () => socket.setBroadcast(true));
    socket.once("connect", () => (send = (packet): void => socket.send(packet, onSent)));
    socket.connect(port, host);
  }

  function openTcp(): void {
    const frame = scheme === "slip" ? frameWithSlip : frameWithLength;
    const socket = connect({ host, port, noDelay: true, keepAlive: true }).on("error", onError).resume();
    close = (): void => void socket.destroy();
    socket.once("end", () => onError(new Error("it closed the connection")));
    socket.once("connect", () => {
      send = (packet): void => {
        if (!socket.writableNeedDrain) socket.write(frame(packet));
      };
      problems.set(target, undefined);
    });
  }

  const open = scheme === "udp" ? openUdp : openTcp;
  open();
  return {
    send: (packet) => send?.(packet),
    close(): void {
      close();
      problems.set(target, undefined);
    },
  };
}
