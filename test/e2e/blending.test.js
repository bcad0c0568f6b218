import { expect, test } from "vitest";
import { launchShow } from "#support/app.js";
import { mosquitto } from "#support/mosquitto.js";
import { twoOutputs } from "#support/xorg.js";

const [WIDTH, OVERLAP, GAMMA] = [640, 128, 2.2];
const light = (value) => (value / 255) ** GAMMA;

/** The light along the top and bottom rows of the wall, from two projectors whose own black gives `black`. */
function wallRows(picture, black) {
  const from = (screen, x, y) => (x >= 0 && x < WIDTH ? light(picture.at(screen * WIDTH + x, y)[1]) + black : 0);
  const row = (y) =>
    Array.from({ length: 2 * WIDTH - OVERLAP }, (_, x) => from(0, x, y) + from(1, x - WIDTH + OVERLAP, y));
  return [0, picture.height - 1].flatMap(row);
}

test("two blended pictures add up evenly, and a touch follows the pinned corners", { tags: ["slow"] }, async () => {
  const [{ env, run }, broker] = await Promise.all([twoOutputs(), mosquitto()]);
  const events = broker.collect("the-bend/event");
  const settings = { "display.mode": "span", "show.preset": "classic", "idle.enabled": false, "mqtt.url": broker.url };
  const show = await launchShow({ env, settings });
  const put = (path, body) => fetch(`${show.url}/api/${path}`, { method: "PUT", body: JSON.stringify(body) });
  const project = (...projections) =>
    put("screens", { screens: projections.map((projection, i) => ({ number: i + 1, projection })) });
  const blends = (black_level) => [
    { blend: [0, 0, OVERLAP / WIDTH, 0], black_level },
    { blend: [OVERLAP / WIDTH, 0, 0, 0], black_level },
  ];
  async function expectEven(name, value, blackLevel) {
    await put("test-pattern", { name });
    await project(...blends(blackLevel / 255));
    const black = light(blackLevel);
    const worstError = async () =>
      Math.max(...wallRows(await show.picture(), black).map((sum) => Math.abs(sum / (light(value) + 2 * black) - 1)));
    await expect.poll(worstError).toBeLessThan(0.02);
    console.log(`${name}, with black at ${blackLevel}: even within ${(100 * (await worstError())).toFixed(2)}%`);
  }
  await expectEven("white", 255, 0);
  await expectEven("grey", 128, 0);
  await expectEven("grey", 128, 30);
  await expectEven("black", 0, 30);

  const crossed = await project({ corners: JSON.parse("[[1,0],[0,0],[1,1],[0,1]]") });
  expect([crossed.status, await crossed.text()]).toEqual([400, expect.stringContaining("four [x, y] pairs")]);
  await put("test-pattern", { name: "white" });
  await project({ corners: JSON.parse("[[0.25,0],[0.75,0],[1,1],[0,1]]") }, {});
  const litAt = (picture, y) => picture.where(([red]) => red > 128, [0, y / 360, 0.5, (y + 0.5) / 360]).length;
  await expect.poll(async () => Math.round(litAt(await show.picture(), 180) / 10)).toBe(48);
  await put("test-pattern", {});
  await expect.poll(async () => litAt(await show.picture(), 40)).toBeLessThan(100);

  // In perspective, the middle row of that trapezium is a third of the way down, and runs from 1/6 to 5/6.
  await run("xdotool", "mousemove", "213", "120", "click", "1");
  await expect
    .poll(() => events.map((text) => JSON.parse(text)).find(({ type }) => type === "touch"))
    .toMatchObject({ x: expect.closeTo(0.125, 2), y: expect.closeTo(0.5, 2) });
});
