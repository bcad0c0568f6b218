// How each operating system is made to keep a window over the whole of its display.

import type { BrowserWindow, BrowserWindowConstructorOptions } from "electron";
import type { Bounds } from "./layout.ts";

/** macOS animates into its own fullscreen, and does so for only one window at a time. Its simple fullscreen has neither problem. */
export function fullscreenOptions(platform: NodeJS.Platform, bounds: Bounds): BrowserWindowConstructorOptions {
  if (platform === "darwin") return { ...bounds, frame: false, fullscreen: true, simpleFullscreen: true };
  return { ...bounds, frame: false, fullscreen: true, kiosk: true };
}

/**
 * At login a new window may not get the focus, which leaves Windows's taskbar or macOS's Dock above it. Window
 * managers on Linux put a fullscreen window on top by themselves.
 */
export function raiseNewWindow(platform: NodeJS.Platform, window: BrowserWindow): void {
  if (platform === "linux") return;
  window.setAlwaysOnTop(true, "screen-saver");
  window.focus();
}

export function restoreFullscreen(platform: NodeJS.Platform, window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  if (platform === "darwin") {
    if (!window.isSimpleFullScreen()) window.setSimpleFullScreen(true);
  } else if (!window.isFullScreen()) window.setFullScreen(true);
  // The taskbar is also "always on top", and comes back to the front when Explorer restarts.
  if (platform === "win32") window.moveTop();
}
