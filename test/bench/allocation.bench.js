import { expect, test } from "vitest";
import { openStudio } from "#support/browser.js";
import { median } from "#support/measures.js";

/** Runs in the page. Returns the bytes, on the heap and in array buffers, that each of some frames allocated. */
function allocations({ look, aspect }) {
  const { studio } = window;
  const simulation = studio.begin({
    "show.preset": look,
    "show.aspect": aspect,
    "show.replay_minutes": 0,
    "show.loop_minutes": 0,
    "river.flood_minutes": 0,
  });
  for (let tick = 0; tick < 60 * 120; tick++) simulation.step();
  const draw = studio.openScreen(192 * simulation.show.landscape.world.aspect, 192);
  const pool = new studio.FloatPool();
  const used = () => performance.memory.usedJSHeapSize;
  // The first frames give the compiler time to settle.
  return Array.from({ length: 2400 }, (_, frame) => {
    const before = used();
    simulation.step();
    pool.reset();
    const snapshot = studio.takeSnapshot(simulation.show, pool);
    const simulated = used();
    draw(snapshot, simulation.show.history, 17 * frame);
    return { simulator: simulated - before, view: used() - simulated, points: simulation.show.river.count };
  }).slice(1200);
}

test.each(["night", "aerial"])("in %s, a frame of a long river allocates no more than a short one's", async (look) => {
  const { page, close } = await openStudio(["--enable-precise-memory-info"]);
  const rows = {};
  for (const aspect of ["16:9", "12:1"]) {
    const frames = await page.evaluate(allocations, { look, aspect });
    const medianOf = (name) => median(frames.map((frame) => frame[name]));
    rows[aspect] = { points: medianOf("points"), simulator: medianOf("simulator"), view: medianOf("view") };
  }
  await close();
  const [short, long] = Object.values(rows);
  const bytesPerPoint = (long.simulator + long.view - short.simulator - short.view) / (long.points - short.points);
  console.table({ ...rows, bytesPerPoint });
  // An array of the river's points would take at least one.
  expect(bytesPerPoint).toBeLessThan(1);
});
