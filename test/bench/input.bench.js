import { createSocket } from "node:dgram";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { launchShow } from "#support/app.js";
import { grownShow } from "#support/grown.js";
import { framesOf, median, memoryOf } from "#support/measures.js";
import { mutate } from "#support/mutations.js";
import { message } from "#support/osc.js";

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

test("a million damaged packets find no throw, hang or growth", () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const heaps = [];
  const found = mutate(1_000_000, () => heaps.push((collect(), process.memoryUsage().heapUsed)));
  console.table({ ...found, heapGrowth: heaps.at(-1) / heaps[1] });
  expect(heaps.at(-1) / heaps[1]).toBeLessThan(1.05);
  expect(found.slowestMs).toBeLessThan(1000);
});

// At the lower rate much of the flood is still read, and moves the river.
test.each([
  ["auto", 20_000],
  ["full", 20_000],
  ["auto", 8000],
])(
  "at %s quality under %i messages a second, frames and memory hold and a second sender is heard",
  async (quality, perSecond) => {
    const show = await grownShow({ settings: { "display.quality": quality } });
    await show.runFor(30 * 60);
    const quiet = await framesOf(show, 15);

    const flooder = createSocket("udp4");
    const packets = Array.from({ length: 997 }, (_, i) =>
      message("/bend/perturb", "ff", (i * 0.618) % 1, 0.2 + ((i * 0.414) % 0.5)),
    );
    await new Promise((resolve) => flooder.connect(show.ports["osc.port"], "127.0.0.1", resolve));
    const start = performance.now();
    let sent = 0;
    const flood = setInterval(() => {
      while (sent < (perSecond * (performance.now() - start)) / 1000) flooder.send(packets[sent++ % packets.length]);
    }, 4);

    // The second sender's touches are told from the flood's, as they come back out, by their place.
    await show.page("simulator").evaluate(() => {
      const post = Object.getOwnPropertyDescriptor(MessagePort.prototype, "postMessage").value;
      window.arrived = 0;
      MessagePort.prototype.postMessage = function (data, ...rest) {
        window.arrived += data?.report?.events.filter(({ type, y }) => type === "touch" && y === 0.875).length ?? 0;
        post.call(this, data, ...rest);
      };
    });
    const [rates, memory] = [[], []];
    for (let i = 0; i < 30; i++) {
      await show.send(message("/bend/perturb", "ff", (i * 0.3) % 1, 0.875));
      rates.push((await framesOf(show, 2)).fps);
      memory.push(await memoryOf(show.app));
    }
    clearInterval(flood);
    flooder.close();
    const figures = {
      sentPerSecond: (1000 * sent) / (performance.now() - start),
      frameRateKept: rates.reduce((sum, rate) => sum + rate) / rates.length / quiet.fps,
      memoryGrowth: median(memory.slice(-10)) / median(memory.slice(5, 15)),
      touchesArrived: await show.page("simulator").evaluate(() => window.arrived),
    };
    console.table(figures);
    expect(figures.frameRateKept).toBeGreaterThanOrEqual(0.8);
    expect(figures.memoryGrowth).toBeLessThan(1.05);
    expect(figures.touchesArrived).toBe(30);
  },
);

test("unloaded, a packet changes the picture within three frames", async () => {
  const show = await launchShow({ settings: { "idle.enabled": false, "show.pace": 0.1 } });
  await show.page("view").evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const upload = Object.getOwnPropertyDescriptor(prototype, "bufferData").value;
    Object.assign(window, { frames_: [], marked: [] });
    const count = () => requestAnimationFrame(() => (window.frames_.push(Date.now()), count()));
    count();
    // One ripple is three numbers.
    prototype.bufferData = function (target, data, usage) {
      if (data.length === 3 && data[2] > 0.9) window.marked.push(Date.now());
      upload.call(this, target, data, usage);
    };
  });
  const delays = [];
  for (let i = 0; i < 12; i++) {
    await sleep(1400);
    const sent = Date.now();
    await show.send(message("/bend/perturb", "fff", i / 12, 0.4, 0.05));
    await sleep(200);
    delays.push(
      await show.page("view").evaluate((from) => {
        const drawn = window.marked.find((at) => at >= from);
        return drawn ? window.frames_.filter((at) => at > from && at < drawn - 4).length + 1 : Infinity;
      }, sent),
    );
  }
  console.table({ medianFrames: median(delays), mostFrames: Math.max(...delays) });
  expect(Math.max(...delays)).toBeLessThanOrEqual(3);
});
