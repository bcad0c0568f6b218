import { app, Menu } from "electron";
import type { Settings } from "#config/settings.ts";
import { applicationMenuTemplate } from "./application-menu.ts";

/**
 * Chromium refuses WebGL2 on a GPU that it does not trust. These switches make it use whatever driver there is, or
 * else its own software renderer. That renderer is "unsafe" only for untrusted pages, which are never loaded.
 */
export function allowAnyRenderer(): void {
  app.commandLine.appendSwitch("ignore-gpu-blocklist");
  app.commandLine.appendSwitch("enable-unsafe-swiftshader");
  app.commandLine.appendSwitch("disable-gpu-process-crash-limit");
  app.disableDomainBlockingFor3DAPIs();
}

/**
 * Lets the sound page share memory with its audio thread, and stops Chromium from keeping its list of sound devices,
 * since it is not told of every change to them.
 */
export function prepareForSound(): void {
  const { commandLine } = app;
  const addTo = (name: string, feature: string): void =>
    commandLine.appendSwitch(name, [commandLine.getSwitchValue(name), feature].filter(Boolean).join());
  addTo("enable-features", "SharedArrayBuffer");
  addTo("disable-features", "MediaDevicesSystemMonitorCaching");
}

/** X fills a new window with the GTK theme's colour before its own background applies, so a light theme would flash. */
export function preventWhiteWindows(): void {
  process.env.GTK_THEME = "Adwaita:dark";
}

/** Removes the default menu, and with it the shortcuts for quitting, reloading and zooming. */
export function removeApplicationMenu(): void {
  const template = applicationMenuTemplate(process.platform);
  Menu.setApplicationMenu(null);
  if (template) app.once("ready", () => Menu.setApplicationMenu(Menu.buildFromTemplate(template)));
}

/** Under Wayland a program cannot choose its display. So a show that needs to choose restarts itself under X11. */
export function restartUnderX11IfNeeded({ mode, screens }: Settings["display"]): void {
  const { env, argv, execPath } = process;
  const onWayland = process.platform === "linux" && (env.XDG_SESSION_TYPE === "wayland" || env.WAYLAND_DISPLAY);
  const platformChosen = argv.some((arg) => arg.startsWith("--ozone-platform="));
  if (onWayland && env.DISPLAY && !platformChosen && (mode !== "single" || screens.length > 0))
    process.execve?.(execPath, [execPath, "--ozone-platform=x11", ...argv.slice(1)], env);
}
