import { app } from "electron";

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
