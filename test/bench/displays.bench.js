import { expect, test } from "vitest";
import { launchShow } from "#support/app.js";
import { median } from "#support/measures.js";
import { twoOutputs } from "#support/xorg.js";

const RIGHT = "640x360+640+0";

test("a projector that comes back on is drawing again within five seconds", async () => {
  const { env, turn } = await twoOutputs();
  const screens = JSON.stringify([{ at: "640x360+0+0" }, { at: RIGHT }]);
  const show = await launchShow({ env, settings: { "display.mode": "span", "display.screens": screens } });
  const rate = async () => (await show.status()).displays.find(({ at }) => at === RIGHT)?.fps;
  const seconds = [];
  for (let i = 0; i < 7; i++) {
    await turn(1, false);
    await expect.poll(rate).toBeUndefined();
    await show.runFor(60);
    const start = performance.now();
    await turn(1, true);
    // The rate is reported a second after the first frame, so this errs long.
    await expect.poll(rate).toBeGreaterThan(0);
    seconds.push((performance.now() - start) / 1000);
  }
  console.table({ medianSeconds: median(seconds), mostSeconds: Math.max(...seconds) });
  expect(Math.max(...seconds)).toBeLessThan(5);
});
