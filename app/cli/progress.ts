import { Presets, SingleBar } from "cli-progress";

/** Runs `work` under a progress bar, which is drawn only on a terminal. It reports from 0 to 1. */
export async function withProgress<Result>(
  label: string,
  work: (report: (done: number) => void) => Result | Promise<Result>,
): Promise<Result> {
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
