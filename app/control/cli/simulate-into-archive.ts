import type { Batch } from "#core/show/batches.ts";
import { ArchiveStore } from "#app/data/archive/archive-store.ts";
import { archivePath } from "#app/data/archive/files.ts";
import { requireSettingsWithFans } from "#app/data/settings/load.ts";
import type { Clock } from "#app/system/time/clock.ts";
import { explainErrorsFor } from "./archive.ts";
import { dataFolder } from "./options.ts";
import { simulate, type SimulateOptions } from "./simulate.ts";

/** `simulate --data-dir`, which continues from that folder's archive and adds to it. */
export async function simulateIntoArchive(options: SimulateOptions, clock: Clock): Promise<void> {
  const folder = dataFolder(options);
  const settings = await requireSettingsWithFans(options);
  const { archive, hours } = settings;
  const printed = new Set<string>();
  const print = (message: string): void => {
    if (!printed.has(message)) console.error(message);
    printed.add(message);
  };
  const store = new ArchiveStore(folder, clock, {
    onProblem: (_, message) => message && print(message),
    onRecovery: print,
    onSlowWork: () => {},
  });
  try {
    const from = await explainErrorsFor(archivePath(folder), () => store.resume(0));
    const append = (batch: Batch): Promise<void> =>
      explainErrorsFor(archivePath(folder), () =>
        store.append(batch, { budgetGb: archive.budget_gb, timeZone: hours.time_zone }),
      );
    await simulate(options, clock, { settings, from, append });
  } finally {
    store.close();
  }
}
