import { spawn } from "node:child_process";
import type { Job } from "#app/system/supervisor/jobs.ts";

/** Runs a line in the system's shell. Stopping it while it runs also stops the programs that it started. */
export function runShellCommand(command: string): Job<void> {
  const isWindows = process.platform === "win32";
  // `detached` gives the shell a process group of its own. On Windows it would open a console window instead.
  const shell = spawn(command, { shell: true, stdio: "ignore", windowsHide: true, detached: !isWindows });
  return {
    result: new Promise((resolve, reject) => {
      shell.on("error", ({ code }: NodeJS.ErrnoException) => reject(new Error(`the shell did not start (${code})`)));
      shell.on("exit", (code, signal) =>
        code === 0 ? resolve() : reject(new Error(`it ended with ${signal ?? `exit code ${code}`}`)),
      );
    }),
    stop(): void {
      if (!shell.pid || shell.exitCode !== null || shell.signalCode !== null) return;
      if (isWindows)
        spawn("taskkill", ["/pid", String(shell.pid), "/t", "/f"], { windowsHide: true }).on("error", () => {});
      else process.kill(-shell.pid, "SIGKILL");
    },
  };
}
