import { archiveIn } from "../../app/archive/files.ts";
import { Keeper } from "../../app/archive/keeper.ts";
import { Reader } from "../../app/archive/reader.ts";
import { Batches } from "../../renderer/show/batches.ts";
import { Unattended } from "../../renderer/show/unattended.ts";
import { settingsWith } from "./settings.js";

export const OPENING_DAY = Date.UTC(2027, 2, 21, 9);

/** The batches of a real show, dated from opening day. */
export function* batchesOf(seconds, { from, changes, visited = true, start = from?.time ?? OPENING_DAY } = {}) {
  const piece = new Unattended(settingsWith({ "show.loop_minutes": 0, ...changes }), undefined, from);
  const batches = new Batches(piece.show);
  for (let tick = 1; tick <= 60 * seconds; tick++) {
    if (visited && tick % 1200 === 0) piece.conductor.submit({ type: "perturb", x: 0.4, y: 0.3, strength: 1 }, "touch");
    piece.step(start + (tick * 1000) / 60);
    if (batches.due) yield batches.take();
  }
}

export function keeperOf(folder, budgetGb = 8) {
  const problems = {};
  return Object.assign(new Keeper(folder, budgetGb, (topic, message) => (problems[topic] = message)), { problems });
}

export function fill(folder, batches) {
  const keeper = keeperOf(folder);
  for (const batch of batches) keeper.append(batch);
  keeper.close();
}

export function read(folder, question) {
  const archive = Reader.open(archiveIn(folder));
  try {
    return question(archive);
  } finally {
    archive.close();
  }
}

/** One batch stretched over each ten minutes of many days: a long archive's shape, at a small part of its size. */
export function* longShow(days, [model] = batchesOf(5)) {
  for (let run = 0; run < 144 * days; run++) {
    const at = (tick) => ({ tick, time: OPENING_DAY + Math.round((tick * 1000) / 60) });
    const after = run * 36_000;
    yield {
      ...model,
      after,
      ...at(after + 36_000),
      checkpoint: {},
      strata: model.strata.slice(-3).map((scar, i) => ({ ...scar, ...at(after + 60 + 17_940 * i) })),
      cutoffs: [{ ...at(after + 60), at: [1, 2], length: 30, visitor: false }],
    };
  }
}
