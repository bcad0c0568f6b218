import type { Input } from "electron";
import type { Page, PageListener } from "../pages/page.ts";
import type { Bounds, Display } from "./layout.ts";

export interface WindowListener extends PageListener {
  /** Returns whether it used the key. */
  onKey(input: Input): boolean;
  onCloseRequested(): void;
}

/** The operating system's window around a view page. */
export interface DesktopWindow extends Page {
  readonly bounds: Bounds;
  readonly minimized: boolean;
  /** Whether the system has moved it off the display that it was opened on. */
  readonly displaced: boolean;
  /** Call often. Undoes anything that has minimised it, covered it or taken it out of fullscreen. */
  keepInFront(): void;
  setBackground(colour: string): void;
  /** Connects it to the simulator's stream of snapshots. */
  followSimulator(simulator: Page): void;
  capture(): Promise<Electron.NativeImage>;
}

/** What the window manager needs from the operating system. electron-desktop.ts is the real one. */
export interface Desktop {
  /** The primary display comes first. */
  displays(): Display[];
  /** With a `size`, the window is an ordinary one. Otherwise it fills the display. */
  openWindow(
    options: { display: Display; background: string; size?: { width: number; height: number } },
    listener: WindowListener,
  ): DesktopWindow;
}
