import { createSocket } from "node:dgram";
import { connect, isIPv6 } from "node:net";
import { TARGET } from "../../../config/controllers.ts";
import type { Problems } from "../../health/problems.ts";
import { withLength, withSlip } from "./framing.ts";

const RETRY_MS = 2000;

export interface Link {
  /** What cannot be sent now is dropped: a late cue is worse than none. */
  send(packet: Uint8Array): void;
  close(): void;
}

/** A line to one target, opened again whenever it fails. */
export function openLink(target: string, problems: Problems): Link {
  const [, scheme = "udp", ipv6, name, digits] = TARGET.exec(target.toLowerCase())!;
  const [host, port] = [ipv6 ?? name, Number(digits)];
  let send: Link["send"] | undefined;
  let close: () => void;
  let retry: NodeJS.Timeout | undefined;

  const ready = (how: Link["send"]): void => {
    send = how;
    problems.set(target, undefined);
  };
  const fail = (error: NodeJS.ErrnoException): void => {
    // Over UDP that only means that nothing is listening yet.
    if (scheme === "udp" && error.code === "ECONNREFUSED") return;
    problems.set(
      target,
      `OSC cannot be sent to ${target}: ${error.message}. It is tried again every ${RETRY_MS / 1000} s.`,
    );
    close();
    [send, close] = [undefined, (): void => clearTimeout(retry)];
    retry = setTimeout(open, RETRY_MS);
  };

  function open(): void {
    if (scheme === "udp") {
      const socket = createSocket(isIPv6(host) ? "udp6" : "udp4").on("error", fail);
      close = (): void => void socket.close();
      socket.once("listening", () => socket.setBroadcast(true));
      socket.once("connect", () => ready((packet) => socket.send(packet, () => {}))).connect(port, host);
    } else {
      const frame = scheme === "slip" ? withSlip : withLength;
      const socket = connect({ host, port, noDelay: true, keepAlive: true }).on("error", fail).resume();
      close = (): void => void socket.destroy();
      socket.once("end", () => fail(new Error("it closed the connection")));
      socket.once("connect", () => ready((packet) => socket.writableNeedDrain || socket.write(frame(packet))));
    }
  }

  open();
  return {
    send: (packet) => send?.(packet),
    close(): void {
      close();
      problems.set(target, undefined);
    },
  };
}
