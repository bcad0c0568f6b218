import type { FromPage, ToPage } from "#core/messages/page-messages.ts";
import type { Child } from "#app/system/supervisor/jobs.ts";

export interface PageListener {
  /** Called each time the page loads. */
  onConnected(): void;
  onMessage(message: FromPage): void;
  onCrash(reason: string): void;
}

/** The main process's end of a port for snapshots. */
export interface PagePort {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  onClose(listener: () => void): void;
}

/** One of the app's pages, running in its own process. */
export interface Page extends Child {
  /** Does nothing until the page has loaded. */
  send(message: ToPage): void;
  /** Links the page to the main process, as a view is linked to the simulator. Undefined until it has loaded. */
  openPort(): PagePort | undefined;
}

export type OpenPage = (listener: PageListener) => Page;
