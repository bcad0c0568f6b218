import { execFile } from "node:child_process";
import { setPriority } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import type { Services } from "#app/system/services.ts";
import { DeadlineError, runJob } from "#app/system/supervisor/jobs.ts";
import { HOUR_MS } from "#app/system/time/clock.ts";
import { isLive, type Settings, SETTINGS, settingValue } from "#config/settings.ts";
import { UserError } from "#config/user-error.ts";
import { withHeadlessProfile } from "../cli/no-display.ts";
import type { CommonOptions } from "../cli/options.ts";
import { ownCommandLine } from "../cli/own-command-line.ts";
import { CONSOLE_VARIABLE } from "../cli/progress.ts";
import type { ExportRequest } from "./export-request.ts";

const LOWEST_PRIORITY = 19;
const EXPORT_DEADLINE_MS = 2 * HOUR_MS;

interface ExportHandlers<Result> {
  /** Cancels the export. */
  signal: AbortSignal;
  onProgress?: (done: number) => void;
  /** Something that the file lacks. */
  onNote?: (note: string) => void;
  /** The file is deleted once this has finished. */
  useFile: (file: string) => Promise<Result>;
}

/** The settings that can differ from the files', because a controller or the console has changed them since the start. */
function presentSettings(settings: Settings): string[] {
  return [...[...SETTINGS.keys()].filter(isLive), "hours.time_zone"].map((name) => {
    const value = settingValue(settings, name);
    return `${name}=${typeof value === "string" ? `"${value}"` : JSON.stringify(value)}`;
  });
}

/** Runs the `export` command beside the show, at the lowest priority. Callers must check `busy`, so that only one runs at a time. */
export class BackgroundExporter {
  #running: Promise<unknown> | undefined;
  readonly #stopped = new AbortController();

  constructor(
    private readonly services: Services,
    private readonly options: CommonOptions,
  ) {}

  get busy(): boolean {
    return this.#running !== undefined;
  }

  run<Result>(request: ExportRequest, handlers: ExportHandlers<Result>): Promise<Result> {
    const signal = AbortSignal.any([handlers.signal, this.#stopped.signal]);
    const result = this.#export(request, { ...handlers, signal }).finally(() => (this.#running = undefined));
    this.#running = result.catch(() => {});
    return result;
  }

  /** Ends the export that is running, however it was asked for. */
  async stop(): Promise<void> {
    this.#stopped.abort();
    await this.#running;
  }

  async #export<Result>(
    request: ExportRequest,
    { signal, onProgress, onNote, useFile }: ExportHandlers<Result>,
  ): Promise<Result> {
    const { current } = this.services.settings;
    const set = [...(this.options.set ?? []), `show.setup=${current.show.setup}`, ...presentSettings(current)];
    try {
      return await withHeadlessProfile(async (switches, env, scratchFolder) => {
        const file = join(scratchFolder, request.name);
        const command = ["export", ...request.args, `--out=${file}`];
        const [program, ...args] = ownCommandLine({ ...this.options, preset: undefined, set }, command, switches);
        const options = {
          env: { ...env, [CONSOLE_VARIABLE]: String(process.pid) },
          signal,
          killSignal: "SIGKILL",
        } as const;
        const result = promisify(execFile)(program, args, options);
        const { child } = result;
        if (child.pid) setPriority(child.pid, LOWEST_PRIORITY);
        createInterface(child.stdout!).on("line", (line) =>
          Number.isNaN(Number(line)) ? onNote?.(line) : onProgress?.(Number(line)),
        );
        await runJob(this.services.clock, EXPORT_DEADLINE_MS, { result, stop: () => child.kill("SIGKILL") });
        return useFile(file);
      });
    } catch (error) {
      const { stderr = "", message } = error as Error & { stderr?: string };
      if (error instanceof DeadlineError)
        this.services.problems.setTemporarily(HOUR_MS, "export", `An export was stopped: ${message}.`);
      const lastErrorLine = stderr.trim().split("\n").at(-1);
      // The message of a failed command repeats its arguments, which can hold a password.
      const reason = message.startsWith("Command failed") ? "it stopped unexpectedly." : message;
      throw new UserError(lastErrorLine || `The export failed: ${reason}`);
    }
  }
}
