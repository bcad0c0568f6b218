import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Chromium reads these before any of our code runs, so they must be on the real command line. */
const SWITCHES = [
  "--log-level=3",
  ...(process.platform === "linux" ? ["--ozone-platform=headless", "--use-angle=swiftshader"] : []),
];

/** Gives `start` what Electron needs to run with no display, and clear of a running show's Chromium files. */
export async function withoutDisplay(start: (switches: string[], env: NodeJS.ProcessEnv) => unknown): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "the-bend-"));
  try {
    await start(SWITCHES, { ...process.env, THE_BEND_SCRATCH: scratch, NODE_NO_WARNINGS: "1" });
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
