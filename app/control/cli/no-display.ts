import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withoutMesaThreads } from "#app/wall/displays/mesa-environment.ts";

/**
 * Chromium reads these before any of our code runs, so they must be on the real command line. EGL reaches a GPU with no
 * display, or else Mesa's software renderer. Without either, Chromium uses its own, which is three times slower.
 */
const SWITCHES = [
  "--log-level=3",
  ...(process.platform === "linux" ? ["--ozone-platform=headless", "--use-angle=gl-egl"] : []),
];

/**
 * Calls `start` with the switches and environment for an Electron that has no display, and has its own temporary
 * profile.
 */
export async function withHeadlessProfile<Result>(
  start: (switches: string[], env: NodeJS.ProcessEnv, scratchFolder: string) => Result | Promise<Result>,
): Promise<Result> {
  const scratch = mkdtempSync(join(tmpdir(), "the-bend-"));
  try {
    const env = { ...withoutMesaThreads(process.env), THE_BEND_SCRATCH: scratch, NODE_NO_WARNINGS: "1" };
    return await start(SWITCHES, env, scratch);
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
