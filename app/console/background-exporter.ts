import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { setPriority } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { UserError } from "../../config/user-error.ts";
import { withoutDisplay } from "../cli/no-display.ts";
import type { CommonOptions } from "../cli/options.ts";
import { ownCommandLine } from "../cli/own-command-line.ts";
import type { Services } from "../health/services.ts";
import { DeadlineError, runJob } from "../supervisor/jobs.ts";
import { HOUR_MS } from "../time/clock.ts";

const LOWEST_PRIORITY = 19;
const EXPORT_DEADLINE_MS = 2 * HOUR_MS;

/** Runs the `export` command beside the show, at the lowest priority, one export at a time. */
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
      return await withoutDisplay(async (switches, env) => {
        const file = join(env.THE_BEND_SCRATCH!, `export.${format}`);
        const [program, ...args] = ownCommandLine(
          { ...this.options, preset },
          ["export", ...exportArgs, `--out=${file}`],
          switches,
        );
        const result = promisify(execFile)(program, args, { env, signal, killSignal: "SIGKILL" });
        if (result.child.pid) setPriority(result.child.pid, LOWEST_PRIORITY);
        await runJob(this.services.clock, EXPORT_DEADLINE_MS, { result, stop: () => result.child.kill("SIGKILL") });
        return new Uint8Array(await readFile(file));
      });
    } catch (error) {
      const { stderr = "", message } = error as Error & { stderr?: string };
      if (error instanceof DeadlineError)
        this.services.problems.setFor(HOUR_MS, "export", `An export was stopped: ${message}.`);
      throw new UserError(stderr.trim().split("\n").at(-1) || `The export failed: ${message.split("\n")[0]}`);
    } finally {
      this.busy = false;
    }
  }
}
