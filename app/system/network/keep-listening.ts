import type { EventEmitter } from "node:events";
import type { Services } from "../services.ts";
import type { CancelTimer } from "../time/clock.ts";

const RETRY_MS = 2000;

interface Listener extends EventEmitter {
  close(): unknown;
}

/** Keeps a server or socket listening. If its port is in use, that is reported and retried. Returns a function that stops it. */
export function keepListening({ clock, problems }: Services, name: string, open: () => Listener): () => void {
  let listener: Listener | undefined;
  let cancelRetry: CancelTimer | undefined;
  const close = (): void => {
    cancelRetry?.();
    listener?.close();
    listener = undefined;
  };
  const attempt = (): void => {
    listener = open();
    listener.on("listening", () => problems.set(name, undefined));
    listener.on("error", (error: NodeJS.ErrnoException) => {
      const reason =
        error.code === "EADDRINUSE" ? "is in use by another program" : `cannot be opened: ${error.message}`;
      problems.set(name, `${name} ${reason}. The show tries it again every ${RETRY_MS / 1000} s.`);
      close();
      cancelRetry = clock.after(RETRY_MS, attempt);
    });
  };
  attempt();
  return () => {
    close();
    problems.set(name, undefined);
  };
}
