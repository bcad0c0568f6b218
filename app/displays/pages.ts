import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  app,
  BrowserWindow,
  type BrowserWindowConstructorOptions,
  Menu,
  MessageChannelMain,
  type MessagePortMain,
  net,
  protocol,
  session,
} from "electron";
import type { FromPage, ToPage } from "../../renderer/protocol.ts";

const SCHEME = "bend";
export const BUILT = join(app.getAppPath(), "dist");
/** `npm run dev` serves the pages from source. */
const ORIGIN = (!app.isPackaged && process.env.THE_BEND_PAGES) || `${SCHEME}://pages`;

/** Serves the built pages under an origin of their own. Call before the app is ready. */
export function servePages(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  Menu.setApplicationMenu(null);
  // Over minutes, V8 would double a page's nursery again and again: tens of megabytes, for garbage that lives a tick.
  app.commandLine.appendSwitch("js-flags", "--max-semi-space-size=1");
  // X fills a new window with GTK's colour before backgroundColor applies, and a light theme would flash.
  process.env.GTK_THEME = "Adwaita:dark";
  app.once("ready", () => {
    protocol.handle(SCHEME, ({ url }) => net.fetch(pathToFileURL(join(BUILT, "pages", new URL(url).pathname)).href));
    session.defaultSession.setPermissionRequestHandler((_page, _permission, answer) => answer(false));
    session.defaultSession.setPermissionCheckHandler(() => false);
  });
}

export interface PageListener {
  /** Called each time the page loads. */
  connected(page: Page): void;
  received(message: FromPage): void;
  gone(reason: string): void;
}

/** A sandboxed window that can go nowhere else, and its typed line to the main process. */
export class Page {
  readonly window: BrowserWindow;
  #line: MessagePortMain | undefined;

  constructor(path: string, options: BrowserWindowConstructorOptions, listener: PageListener) {
    this.window = new BrowserWindow({
      ...options,
      webPreferences: {
        ...options.webPreferences,
        preload: join(BUILT, "app", "preload.cjs"),
        sandbox: true,
        contextIsolation: true,
        backgroundThrottling: false,
        spellcheck: false,
        devTools: !app.isPackaged,
      },
    });
    const { webContents } = this.window;
    webContents.setWindowOpenHandler(() => ({ action: "deny" }));
    // A reload is let through for `npm run dev`.
    webContents.on("will-navigate", (event) => event.url === webContents.getURL() || event.preventDefault());
    webContents.on("did-finish-load", () => {
      const { port1, port2 } = new MessageChannelMain();
      this.#line?.close();
      this.#line = port1;
      port1.on("message", ({ data }) => listener.received(data as FromPage)).start();
      webContents.postMessage("line", null, [port2]);
      listener.connected(this);
    });
    webContents.on("render-process-gone", (_, { reason }) => this.window.isDestroyed() || listener.gone(reason));
    // A page that does not load is noticed by its silence.
    webContents.loadURL(`${ORIGIN}/${path}`).catch(() => {});
  }

  /** Chromium ends the page's process, even a hung one. */
  destroy(): void {
    this.#line?.close();
    this.#line = undefined;
    this.window.destroy();
  }

  get connected(): boolean {
    return this.#line !== undefined;
  }

  send(message: ToPage, port?: MessagePortMain): void {
    this.#line?.postMessage(message, port ? [port] : []);
  }
}
