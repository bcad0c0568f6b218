import { join } from "node:path";
import { preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { openBrowser } from "../support/browser.js";
import { ROOT } from "../support/folders.js";
import { pale, Picture } from "../support/pixels.js";

let server;
beforeAll(
  async () =>
    (server = await preview({
      configFile: join(ROOT, "build/vite.config.ts"),
      preview: { port: 0, host: "127.0.0.1" },
    })),
);
afterAll(() => server.close());

/** The static page on a display of some refresh rate, with a tap after one second, as it is after five. */
async function watchAt(hertz, tap = true) {
  const { page, close } = await openBrowser();
  onTestFinished(close);
  await page.setViewportSize({ width: 320, height: 180 });
  await page.addInitScript(() => (window.requestAnimationFrame = (callback) => (window.nextFrame = callback)));
  await page.goto(`${server.resolvedUrls.local[0]}?seed=web&no_such_setting=1`);
  const run = (from, to) =>
    page.evaluate(
      ([first, last, rate]) => {
        for (let frame = first; frame <= last; frame++) window.nextFrame((1000 * frame) / rate + (frame > 0 ? 1 : 0));
        return document.querySelector("canvas").toDataURL().split(",")[1];
      },
      [from * hertz, to * hertz, hertz],
    );
  await run(0, 1);
  if (tap) await page.mouse.click(100, 33);
  return new Picture(Buffer.from(await run(1, 5), "base64"));
}

test("the static page answers a tap, and draws the same pixels at 30, 60 and 144 Hz", async () => {
  const [slow, usual, fast] = [await watchAt(30), await watchAt(60), await watchAt(144)];
  expect(usual.where(pale, [0.25, 0.2, 0.45, 0.44]).length).toBeGreaterThan(12);
  expect(slow.difference(usual)).toBe(0);
  expect(fast.difference(usual)).toBe(0);
});

test("left alone, the static page seeds its own bends", async () => {
  expect((await watchAt(30, false)).where(pale, [0, 0, 1, 0.48]).length).toBeGreaterThan(12);
});
