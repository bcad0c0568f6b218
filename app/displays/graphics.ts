import { app } from "electron";
import type { Settings } from "../../config/settings.ts";

/**
 * Chromium refuses WebGL2 to a machine whose GPU it does not trust. With these switches it takes whatever driver
 * there is, and failing that its own software renderer. "Unsafe" refers to foreign pages, which are never loaded.
 */
export function allowAnyRenderer(): void {
  app.commandLine.appendSwitch("ignore-gpu-blocklist");
  app.commandLine.appendSwitch("enable-unsafe-swiftshader");
  app.commandLine.appendSwitch("disable-gpu-process-crash-limit");
  app.disableDomainBlockingFor3DAPIs();
}

/** Wayland lets no program choose its display, so a show that needs to starts itself again under X11. */
export function leaveWayland({ mode, screens }: Settings["display"]): void {
  const { env, argv, execPath } = process;
  const onWayland = process.platform === "linux" && (env.XDG_SESSION_TYPE === "wayland" || env.WAYLAND_DISPLAY);
  const chosen = argv.some((arg) => arg.startsWith("--ozone-platform="));
  if (onWayland && env.DISPLAY && !chosen && (mode !== "single" || screens.length > 0))
    process.execve?.(execPath, [execPath, "--ozone-platform=x11", ...argv.slice(1)], env);
}
