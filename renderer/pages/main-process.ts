import type { FromPage, ToPage } from "../protocol.ts";

/** Opens a page's line to the main process, which the preload script hands over once the page has loaded. */
export function connect(receive: (message: ToPage, port?: MessagePort) => void): Promise<(message: FromPage) => void> {
  return new Promise((resolve) => {
    addEventListener("message", ({ source, ports: [line] }) => {
      if (source !== window || !line) return;
      line.addEventListener("message", ({ data, ports }) => receive(data as ToPage, ports[0]));
      line.start();
      resolve((message) => line.postMessage(message));
    });
  });
}
