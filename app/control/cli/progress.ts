import { rmSync } from "node:fs";
import { Presets, SingleBar } from "cli-progress";
import type { Clock } from "#app/system/time/clock.ts";

/** The console sets this to its process id for the commands that it runs. It reads their progress from standard output. */
export const CONSOLE_VARIABLE = "THE_BEND_RUN_BY_CONSOLE";

export const isRunByConsole = (): boolean => Boolean(process.env[CONSOLE_VARIABLE]);

/** Tells the user what an export lacks. The console reads it from standard output. */
export function printNote(note: string): void {
  if (isRunByConsole()) console.log(note);
  else console.error(note);
}

/** A show that is killed cannot stop its export, which would then hold a core for nothing. */
export function exitWithConsole(clock: Clock): void {
  clock.every(1000, () => {
    try {
      process.kill(Number(process.env[CONSOLE_VARIABLE]), 0);
    } catch {
      rmSync(process.env.THE_BEND_SCRATCH!, { recursive: true, force: true, maxRetries: 5 });
      process.exit(1);
    }
  });
}

/** Runs `work` under a progress bar, which is drawn only on a terminal. It reports from 0 to 1. */
export async function withProgress<Result>(
  label: string,
  work: (report: (done: number) => void) => Result | Promise<Result>,
): Promise<Result> {
  if (isRunByConsole()) {
    let printed = "";
    return work((done) => {
      if (done.toFixed(2) !== printed) console.log((printed = done.toFixed(2)));
    });
  }
  const bar = new SingleBar(
    { format: `${label} {bar} {percentage}%  {eta_formatted} left`, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(1, 0);
  try {
    return await work((done) => bar.update(done));
  } finally {
    bar.stop();
  }
}
