import { url as debuggerAddress } from "node:inspector";
import { app } from "electron";
import { withoutMesaThreads } from "./mesa-environment.ts";

/**
 * The GPU process is forked from one that Chromium starts before any of our code runs, so it sees only the environment
 * that the app was launched with. An app that was launched without the right one restarts itself in place.
 */
export function restartWithoutMesaThreads(): void {
  const { env, argv, execPath } = process;
  const wanted = withoutMesaThreads(env);
  if (wanted === env) return;
  if (!debuggerAddress()) process.execve?.(execPath, [execPath, ...argv.slice(1)], wanted);
  // A restart would cut off the debugger. Without its sandbox, the GPU process is started from this one instead.
  Object.assign(env, wanted);
  app.commandLine.appendSwitch("disable-gpu-sandbox");
}
