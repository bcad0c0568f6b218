import { archiveIn } from "../archive/files.ts";
import { Keeper } from "../archive/keeper.ts";
import { requireSettings } from "../settings/load.ts";
import { concerning } from "./archive.ts";
import { dataFolder } from "./options.ts";
import { simulate, type SimulateOptions } from "./simulate.ts";

/** `simulate`, carrying on from an archive and adding to it. */
export async function fillArchive(options: SimulateOptions): Promise<void> {
  const folder = dataFolder(options);
  const keeper = new Keeper(
    folder,
    requireSettings(options).archive.budget_gb,
    (_, message) => message && console.error(message),
  );
  try {
    const from = await concerning(archiveIn(folder), () => keeper.resume(0));
    await simulate(options, { from, append: (batch): void => keeper.append(batch) });
  } finally {
    keeper.close();
  }
}
