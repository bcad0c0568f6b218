// What it costs in software that the show turns Mesa's threads off. Each ratio is of the default to one thread a core.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "#support/app.js";
import { batchesOf, fill } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";
import { grownShow } from "#support/grown.js";
import { framesOf, median } from "#support/measures.js";

const WITH_THREADS = { LP_NUM_THREADS: `${availableParallelism()}` };

/** `measure` takes an environment, and returns figures by name. */
async function ratiosOf(rounds, measure) {
  const pairs = [];
  for (let round = 0; round < rounds; round++) pairs.push([await measure({}), await measure(WITH_THREADS)]);
  const row = (name) => {
    const ratios = pairs.map(([without, withThreads]) => without[name] / withThreads[name]);
    const byDefault = median(pairs.map(([without]) => without[name]));
    return [name, { byDefault, ratio: median(ratios), least: Math.min(...ratios), most: Math.max(...ratios) }];
  };
  const table = Object.fromEntries(Object.keys(pairs[0][0]).map(row));
  console.table(table);
  return table;
}

test("a frame in aerial", async () => {
  const { cpu } = await ratiosOf(5, async (env) => {
    const show = await grownShow({ args: ["--preset", "aerial"], env });
    await show.runFor(600);
    const figures = await framesOf(show, 5);
    await show.close();
    return figures;
  });
  expect(cpu.ratio).toBeLessThanOrEqual(1.1);
});

test("a print 6,000 pixels wide", async () => {
  const folder = scratchFolder();
  fill(folder, batchesOf(660));
  const args = ["export", "--data-dir", folder, "--width", "6000", "--out", join(folder, "print.png")];
  const { seconds } = await ratiosOf(3, async (env) => {
    const start = performance.now();
    expect(await cli(args, { env })).toMatchObject({ code: 0 });
    return { seconds: (performance.now() - start) / 1000 };
  });
  expect(seconds.ratio).toBeLessThanOrEqual(availableParallelism());
});
