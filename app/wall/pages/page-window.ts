import { join } from "node:path";
import {
  app,
  BrowserWindow,
  type BrowserWindowConstructorOptions,
  MessageChannelMain,
  type MessagePortMain,
} from "electron";
import type { FromPage, ToPage } from "#core/messages/page-messages.ts";
import type { Page, PageListener, PagePort } from "./page.ts";
import { DIST_FOLDER, PAGES_ORIGIN } from "./serve-pages.ts";

/** A page in a sandboxed window that cannot navigate away, with a typed message port to the main process. */
export class PageWindow implements Page {
  readonly window: BrowserWindow;
  #port: MessagePortMain | undefined;

  constructor(path: string, options: BrowserWindowConstructorOptions, listener: PageListener) {
    this.window = new BrowserWindow({
      ...options,
      webPreferences: {
        ...options.webPreferences,
        preload: join(DIST_FOLDER, "app", "preload.cjs"),
        sandbox: true,
        contextIsolation: true,
        backgroundThrottling: false,
        spellcheck: false,
        devTools: !app.isPackaged,
      },
    });
    const { webContents } = this.window;
    webContents.setWindowOpenHandler(() => ({ action: "deny" }));
    // A reload is allowed, for `npm run dev`.
    webContents.on("will-navigate", (event) => event.url === webContents.getURL() || event.preventDefault());
    webContents.on("did-finish-load", () => {
      const { port1, port2 } = new MessageChannelMain();
      this.#port?.close();
      this.#port = port1;
      port1.on("message", ({ data }) => listener.onMessage(data as FromPage)).start();
      webContents.postMessage("port", null, [port2]);
      listener.onConnected();
    });
    webContents.on("render-process-gone", (_, { reason }) => this.window.isDestroyed() || listener.onCrash(reason));
    // A page that fails to load misses its deadline, so the error needs no handling here.
    webContents.loadURL(`${PAGES_ORIGIN}/${path}`).catch(() => {});
  }

  send(message: ToPage): void {
    this.#port?.postMessage(message);
  }

  /** Gives two pages a port to each other, so that their messages bypass the main process. */
  linkTo(other: PageWindow): void {
    if (!this.#port || !other.#port) return;
    const { port1, port2 } = new MessageChannelMain();
    this.#port.postMessage({ type: "port" } satisfies ToPage, [port1]);
    other.#port.postMessage({ type: "port" } satisfies ToPage, [port2]);
  }

  openPort(): PagePort | undefined {
    if (!this.#port) return undefined;
    const { port1, port2 } = new MessageChannelMain();
    this.#port.postMessage({ type: "port" } satisfies ToPage, [port2]);
    return {
      send: (message) => port1.postMessage(message),
      onMessage: (listener) => port1.on("message", ({ data }) => listener(data)).start(),
      onClose: (listener) => void port1.on("close", listener),
    };
  }

  /** Chromium ends the page's process, even if it has hung. */
  stop(): void {
    this.#port?.close();
    this.#port = undefined;
    this.window.destroy();
  }
}
