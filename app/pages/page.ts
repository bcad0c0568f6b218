import type { FromPage, ToPage } from "../../renderer/core/messages/page-messages.ts";
import type { Child } from "../supervisor/supervised-child.ts";

export interface PageListener {
  /** Called each time the page loads. */
  onConnected(): void;
  onMessage(message: FromPage): void;
  onCrash(reason: string): void;
}

/** One of the app's pages, running in its own process. */
export interface Page extends Child {
  /** Does nothing until the page has loaded. */
  send(message: ToPage): void;
}
