// What is drawn of a flood is what was simulated.
import { afterAll, beforeAll, expect, test } from "vitest";
import { openStudio } from "#support/browser.js";
import { Picture } from "#support/pixels.js";
import { mean } from "#support/shapes.js";

let browser;
/** Places that are well under water at the crest, and places that are well above it. */
let places;
beforeAll(async () => {
  browser = await openStudio();
  places = await browser.page.evaluate(() => {
    const simulation = studio.begin({ "show.seed": "1", "river.flood_minutes": 0, "river.chute_length": 0 });
    const { landscape } = (window.show = simulation.show);
    const runUntil = (isDone) => {
      do simulation.step();
      while (!isDone() || show.tick % 60 !== 0);
      return studio.takeSnapshot(show);
    };
    window.moments = { dry: runUntil(() => show.tick >= 90 * 60) };
    const town = studio.lowPlace(landscape);
    studio.ringedTown(town)(landscape);
    landscape.floods.start(100);
    moments.rising = runUntil(() => landscape.floods.flood.state.hours > 11);
    moments.crest = runUntil(() => landscape.floods.flood.state.phase === "falling");
    const { ground, floods, river } = landscape;
    const all = [...ground.state.height.keys()].map((cell) => ground.grid.centreOf(cell));
    const onLand = all.filter(
      (at) => Math.abs(at[0]) < 49 && Math.abs(at[1]) < 27 && studio.distanceToRiver(river, at) > 1.5,
    );
    const around = ([x, y]) => [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((down) => [x + right / 2, y + down / 2]));
    const isDry = (at) => floods.flood.peakDepths[ground.grid.cellAt(...at)] === 0;
    return {
      town,
      wet: onLand.filter((at) => around(at).every((near) => !isDry(near) && landscape.depthAt(near) > 0.5)),
      dry: onLand.filter((at) => around(at).every(isDry)),
    };
  });
});
afterAll(() => browser.close());

/** From the history alone, as a replay, a print or a follower draws it. */
async function shot(moment, look, colours) {
  const png = await browser.page.evaluate(
    ([name, lookName, settings]) => {
      const history = new studio.RecentHistory(structuredClone(show.history));
      const appearance = studio.appearance(studio.plainLook(lookName, settings));
      const snapshot = studio.snapshotFromHistory(history, moments[name].tick, appearance);
      return studio.paint(snapshot, { width: 1000, height: 562, history });
    },
    [moment, look, Object.fromEntries(Object.entries(colours).map(([name, colour]) => [`${look}.${name}`, colour]))],
  );
  return new Picture(Buffer.from(png, "base64"));
}

test.each(["night", "survey", "lidar", "aerial"])(
  "in %s, a flood spreads, covers the bars, and is drawn just where it is",
  async (look) => {
    const [green, red] = [
      { flood: "#00ff00", sand: "#ff00ff" },
      { flood: "#ff0000", sand: "#ff00ff" },
    ];
    const isFloodedAt = async (moment) => {
      const [one, other] = [await shot(moment, look, green), await shot(moment, look, red)];
      const greenAt = (picture, [x, y]) => picture.at(500 + 10 * x, 281 + 10 * y)[1];
      return (at) => Number(greenAt(one, at) - greenAt(other, at) > 15);
    };
    const [rising, crest] = [await isFloodedAt("rising"), await isFloodedAt("crest")];
    expect(Math.min(places.wet.length, places.dry.length)).toBeGreaterThan(2000);
    expect(mean(places.wet.map(crest))).toBeGreaterThan(0.98);
    expect(mean(places.dry.map(crest))).toBeLessThan(0.01);
    expect(mean(places.wet.map(rising))).toSatisfy((share) => share > 0.05 && share < 0.5);
    const [x, y] = places.town;
    expect([crest([x, y + 1.8]), crest([x - 1.8, y]), crest([x + 3.8, y])]).toEqual([0, 0, 1]);

    const sand = async (moment) =>
      (await shot(moment, look, green)).where((colour) => Math.min(colour[0], colour[2]) - colour[1] > 60).length;
    expect(await sand("crest")).toBeLessThan(0.05 * (await sand("dry")));
  },
);
