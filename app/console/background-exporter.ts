import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { setPriority } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { UserError } from "../../config/user-error.ts";
import { withHeadlessProfile } from "../cli/no-display.ts";
import type { CommonOptions } from "../cli/options.ts";
import { ownCommandLine } from "../cli/own-command-line.ts";
import type { Services } from "../health/services.ts";
import { DeadlineError, runJob } from "../supervisor/jobs.ts";
import { HOUR_MS } from "../time/clock.ts";

const LOWEST_PRIORITY = 19;
const EXPORT_DEADLINE_MS = 2 * HOUR_MS;

/** Runs the `export` command beside the show, at the lowest priority. Callers must check `busy`, so that only one runs at a time. */
export class BackgroundExporter {
  busy = false;

  constructor(
    private readonly services: Pick<Services, "clock" | "problems">,
    private readonly options: CommonOptions,
  ) {}

  /** Returns the exported file. `signal` cancels the export. */
  async run(
    format: string,
    preset: string,
    exportArgs: string[],
    signal: AbortSignal,
  ): Promise<Uint8Array<ArrayBuffer>> {
    this.busy = true;
    try {
      return await withHeadlessProfile(async (switches, env, scratchFolder) => {
        const file = join(scratchFolder, `export.${format}`);
        const [program, ...args] = ownCommandLine(
          { ...this.options, preset },
          ["export", ...exportArgs, `--out=${file}`],
          switches,
        );
        const running = promisify(execFile)(program, args, { env, signal, killSignal: "SIGKILL" });
        if (running.child.pid) setPriority(running.child.pid, LOWEST_PRIORITY);
        await runJob(this.services.clock, EXPORT_DEADLINE_MS, {
          result: running,
          stop: () => running.child.kill("SIGKILL"),
        });
        return new Uint8Array(await readFile(file));
      });
    } catch (error) {
      const { stderr = "", message } = error as Error & { stderr?: string };
      if (error instanceof DeadlineError)
        this.services.problems.setTemporarily(HOUR_MS, "export", `An export was stopped: ${message}.`);
      const lastErrorLine = stderr.trim().split("\n").at(-1);
      throw new UserError(lastErrorLine || `The export failed: ${message.split("\n")[0]}`);
    } finally {
      this.busy = false;
    }
  }
}
