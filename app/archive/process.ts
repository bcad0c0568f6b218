// The utility process in which SQLite works, so that it never delays frames or input.
import { statSync } from "node:fs";
import { createBirpc } from "birpc";
import type { Palette } from "../../config/presets.ts";
import type { History } from "../../renderer/console/api.ts";
import type { Batch, Resumption } from "../../renderer/show/batches.ts";
import { backUp, backupsIn } from "./files.ts";
import { isDamage } from "./format.ts";
import { historyOf, sketchOf } from "./history.ts";
import { Keeper } from "./keeper.ts";

const [folder, budgetGb] = process.argv.slice(2);

const keeper = new Keeper(folder, Number(budgetGb), (topic, message) => void main.problem(topic, message));

const services = {
  resume: (passedOver: number): Resumption | undefined => keeper.resume(passedOver),
  append(batch: Batch, budget: number): void {
    keeper.budgetGb = budget;
    keeper.append(batch);
    // Spent statements and zlib buffers lie outside the heap, where V8 is slow to notice them pile up.
    globalThis.gc?.();
  },
  history: (): History => keeper.use(historyOf),
  sketch: (time: number, palette: Palette): ReturnType<typeof sketchOf> =>
    keeper.use((archive) => sketchOf(archive, time, palette)),
  replace: (reason: string): void => keeper.replace(reason),
  lastBackup: (): number => backupsIn(folder).map((file) => statSync(file).mtimeMs)[0] ?? 0,
  /** Slow, so it is asked of a second process. Returns what is wrong, if it finds the archive damaged. */
  backUp(): string | undefined {
    try {
      backUp(folder);
      return undefined;
    } catch (error) {
      if (isDamage(error)) return (error as Error).message;
      throw error;
    }
  },
};
export type Services = typeof services;

export interface Reports {
  problem(topic: string, message: string | undefined): void;
}

const main = createBirpc<Reports, Services>(services, {
  post: (message) => process.parentPort.postMessage(message),
  on: (receive) => process.parentPort.on("message", ({ data }) => receive(data)),
  eventNames: ["problem"],
});
