import { onTestFinished } from "vitest";
import { ArchiveStore } from "#app/data/archive/archive-store.ts";
import { archivePath } from "#app/data/archive/files.ts";
import { readArchive } from "#app/data/archive/reader.ts";
import { ArchiveWriter } from "#app/data/archive/writer.ts";
import { SYSTEM_CLOCK } from "#app/system/time/clock.ts";
import { isLine } from "#core/history/records.ts";
import { BatchCutter } from "#core/show/batches.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { FINGER } from "./actors.js";
import { settingsWith } from "./settings.js";

export const OPENING_DAY = Date.UTC(2027, 2, 21, 9);

/** The batches of a real show, dated from opening day. */
export function* batchesOf(seconds, { from, changes, visited = true, start = from?.time ?? OPENING_DAY } = {}) {
  const simulation = new InProcessShow(settingsWith({ "show.loop_minutes": 0, ...changes }), undefined, from);
  const batches = new BatchCutter(simulation.show);
  for (let tick = 1; tick <= 60 * seconds; tick++) {
    if (visited && tick % 1200 === 0)
      simulation.router.submit({ type: "perturb", x: 0.4, y: 0.3, strength: 1 }, FINGER);
    simulation.step(start + (tick * 1000) / 60);
    if (batches.step()) yield simulation.router.withIdleState(batches.take());
  }
}

/** A store that is closed with the test, and collects what it reports. */
export function storeFor(folder) {
  const [problems, recoveries] = [{}, []];
  const store = new ArchiveStore(folder, SYSTEM_CLOCK, {
    onProblem: (key, message) => (problems[key] = message),
    onRecovery: (message) => recoveries.push(message),
    onSlowWork() {},
  });
  onTestFinished(() => store.close());
  return Object.assign(store, {
    problems,
    recoveries,
    add: (batch) => store.append(batch, { budgetGb: 8, timeZone: "" }),
  });
}

export function fill(folder, batches) {
  const archive = ArchiveWriter.open(archivePath(folder));
  archive.database.exec("PRAGMA synchronous = OFF");
  for (const batch of batches) archive.append(batch);
  archive.close();
}

export const read = (folder, query) => readArchive(archivePath(folder), query);

/** One batch stretched over each ten minutes of many days: a long archive's shape, at a small part of its size. */
export function* longShow(days, [model] = batchesOf(5)) {
  for (let partition = 0; partition < 144 * days; partition++) {
    const at = (tick) => ({ tick, time: OPENING_DAY + Math.round((tick * 1000) / 60) });
    const after = partition * 36_000;
    yield {
      ...model,
      after,
      ...at(after + 36_000),
      checkpoint: undefined,
      records: model.records
        .filter(isLine)
        .slice(-3)
        .map((scar, i) => ({ ...scar, ...at(after + 60 + 17_940 * i) })),
      cutoffs: [{ ...at(after + 60), at: [1, 2], length: 30, visitor: false }],
    };
  }
}
