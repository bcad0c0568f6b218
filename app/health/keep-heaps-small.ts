import { setFlagsFromString } from "node:v8";
import { app } from "electron";

/** Makes V8 collect garbage early in every process of the show. Call before the app is ready. */
export function keepHeapsSmall(): void {
  // Otherwise V8 grows each page's young generation by tens of megabytes, and lets the old one fill for half an hour.
  app.commandLine.appendSwitch("js-flags", "--max-semi-space-size=1 --optimize-for-size");
  // That switch reaches only the processes that have yet to start.
  setFlagsFromString("--optimize-for-size");
}
