import type { FromPage, ToPage } from "#core/messages/page-messages.ts";

/** Resolves to a function that sends to the main process, once the preload script has handed over the port. */
export function connectToMain(
  receive: (message: ToPage, port?: MessagePort) => void,
): Promise<(message: FromPage) => void> {
  return new Promise((resolve) => {
    addEventListener("message", ({ source, ports: [mainPort] }) => {
      if (source !== window || !mainPort) return;
      mainPort.addEventListener("message", ({ data, ports }) => receive(data as ToPage, ports[0]));
      mainPort.start();
      resolve((message) => mainPort.postMessage(message));
    });
  });
}
