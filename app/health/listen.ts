import type { EventEmitter } from "node:events";
import type { Problems } from "./problems.ts";

const RETRY_MS = 2000;

interface Listener extends EventEmitter {
  close(): unknown;
}

/** Keeps a server or socket listening: a port in use is reported, and tried again until it is free. Returns how to stop. */
export function keepListening(name: string, problems: Problems, open: () => Listener): () => void {
  let listener: Listener | undefined;
  let retry: NodeJS.Timeout | undefined;
  const attempt = (): void => {
    listener = open();
    listener.on("listening", () => problems.set(name, undefined));
    listener.on("error", (error: NodeJS.ErrnoException) => {
      const reason = error.code === "EADDRINUSE" ? "another program is using it" : error.message;
      problems.set(name, `${name} cannot be opened: ${reason}. It is tried again every ${RETRY_MS / 1000} s.`);
      stop();
      retry = setTimeout(attempt, RETRY_MS);
    });
  };
  const stop = (): void => {
    clearTimeout(retry);
    listener?.close();
    listener = undefined;
  };
  attempt();
  return () => {
    stop();
    problems.set(name, undefined);
  };
}
