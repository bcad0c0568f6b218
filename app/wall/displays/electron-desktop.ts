import { type NativeImage, screen } from "electron";
import { PageWindow } from "../pages/page-window.ts";
import type { Page } from "../pages/page.ts";
import type { Desktop, DesktopWindow, WindowListener } from "./desktop.ts";
import { fullscreenOptions, raiseNewWindow, restoreFullscreen } from "./fullscreen.ts";
import { type Bounds, type Display, formatGeometry } from "./layout.ts";

/** With every output off, X still reports one tiny display. Anything up to this many pixels across is ignored. */
const PLACEHOLDER_DISPLAY_SIZE = 100;

type WindowOptions = Parameters<Desktop["openWindow"]>[0];

class ElectronWindow extends PageWindow implements DesktopWindow {
  constructor(
    private readonly options: WindowOptions,
    listener: WindowListener,
  ) {
    const { display, background, size } = options;
    const framing = size ? { ...size, useContentSize: true } : fullscreenOptions(process.platform, display.bounds);
    super("view.html", { ...framing, title: "The Bend", backgroundColor: background }, listener);
    this.window.webContents.on("before-input-event", (event, input) => listener.onKey(input) && event.preventDefault());
    this.window.on("close", (event) => {
      event.preventDefault();
      listener.onCloseRequested();
    });
    if (!size) raiseNewWindow(process.platform, this.window);
  }

  get bounds(): Bounds {
    return this.window.getBounds();
  }

  get minimized(): boolean {
    return this.window.isMinimized();
  }

  get displaced(): boolean {
    const { size, display } = this.options;
    return !size && formatGeometry(screen.getDisplayMatching(this.bounds).bounds) !== formatGeometry(display.bounds);
  }

  keepInFront(): void {
    if (!this.options.size) restoreFullscreen(process.platform, this.window);
  }

  setBackground(colour: string): void {
    this.window.setBackgroundColor(colour);
  }

  followSimulator(simulator: Page): void {
    this.linkTo(simulator as PageWindow);
  }

  capture(): Promise<NativeImage> {
    return this.window.webContents.capturePage();
  }
}

export const ELECTRON_DESKTOP: Desktop = {
  displays() {
    const primary = screen.getPrimaryDisplay();
    const isPrimary = ({ bounds }: Display): boolean => formatGeometry(bounds) === formatGeometry(primary.bounds);
    return [primary, ...screen.getAllDisplays().filter((display) => !isPrimary(display))].filter(
      ({ bounds }) => Math.max(bounds.width, bounds.height) > PLACEHOLDER_DISPLAY_SIZE,
    );
  },
  openWindow: (options, listener) => new ElectronWindow(options, listener),
};
