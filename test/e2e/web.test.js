import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { postcardLink } from "#core/postcard/link.ts";
import { openBrowser } from "#support/browser.js";
import { ROOT, scratchFolder } from "#support/folders.js";
import { pale, Picture } from "#support/pixels.js";
import { omega } from "#support/shapes.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

let server;
beforeAll(
  async () =>
    (server = await preview({
      configFile: join(ROOT, "build/vite.config.ts"),
      preview: { port: 0, host: "127.0.0.1" },
    })),
);
afterAll(() => server.close());

const pageUrl = () => server.resolvedUrls.local[0];

/** A browser in which frames come only when a test asks for them. */
async function openPage(width, height, address) {
  const { app, page, close } = await openBrowser();
  onTestFinished(close);
  // An earlier test may have left its choice of language.
  await app.evaluate(({ session }, origin) => session.defaultSession.clearStorageData({ origin }), pageUrl());
  await page.setViewportSize({ width, height });
  await page.addInitScript(() => {
    window.requestAnimationFrame = (callback) => (window.nextFrame = callback);
    // The page draws nothing until its shaders have compiled. Repeating a frame's time waits without moving the river.
    window.untilDrawn = async (now) => {
      while (performance.getEntriesByName("first frame").length === 0) {
        await new Promise((resolve) => setTimeout(resolve, 20));
        window.nextFrame(now);
      }
    };
    Object.defineProperty(navigator, "languages", { value: ["nl", "fr-CA", "en"] });
  });
  await page.goto(new URL(address, pageUrl()).href);
  return { app, page };
}

/** Runs the river for a fifth of a second more, and returns its picture. */
async function advance(page) {
  const png = await page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) window.nextFrame((window.now = (window.now ?? 0) + 100));
    await window.untilDrawn(window.now);
    return document.querySelector("canvas").toDataURL().split(",")[1];
  });
  return new Picture(Buffer.from(png, "base64"));
}

async function resize(page, width, height) {
  await page.evaluate(() => void (window.resized = new Promise((done) => addEventListener("resize", done))));
  await page.setViewportSize({ width, height });
  await page.evaluate(() => window.resized.then(() => {}));
}

const focusOf = (page) => page.evaluate(() => document.activeElement.name || document.activeElement.id);
const ripple = ([red, green]) => green > 70 && red < 0.62 * green;

async function expectFitForPhone(page) {
  await page.evaluate(AXE);
  const faults = await page.evaluate(async () => {
    const shown = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
    return [
      ...(await window.axe.run()).violations.map(({ id, nodes }) => `${id} ${nodes[0].html}`),
      ...[
        ...shown("button, select, a").filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44),
        ...shown("button, select, a, p, li, span").filter((one) => parseFloat(getComputedStyle(one).fontSize) < 14),
      ].map((one) => `too small ${one.outerHTML}`),
    ];
  });
  expect(faults).toEqual([]);
}

/** The static page on a display of some refresh rate, with a tap after one second, as it is after five. */
async function watchAt(hertz, tap = true) {
  const { page } = await openPage(320, 180, "?seed=web");
  const run = (from, to) =>
    page.evaluate(
      async ([first, last, rate]) => {
        for (let frame = first; frame <= last; frame++) window.nextFrame((1000 * frame) / rate + (frame > 0 ? 1 : 0));
        await window.untilDrawn((1000 * last) / rate + 1);
        return document.querySelector("canvas").toDataURL().split(",")[1];
      },
      [from * hertz, to * hertz, hertz],
    );
  await run(0, 1);
  if (tap) await page.mouse.click(100, 33);
  return new Picture(Buffer.from(await run(1, 5), "base64"));
}

test("the static page answers a tap, and draws the same pixels at 30, 60 and 144 Hz", { tags: ["slow"] }, async () => {
  const [slow, usual, fast] = [await watchAt(30), await watchAt(60), await watchAt(144)];
  expect(usual.where(pale, [0.25, 0.2, 0.45, 0.44]).length).toBeGreaterThan(12);
  expect(slow.difference(usual)).toBe(0);
  expect(fast.difference(usual)).toBe(0);
});

test("the wheel and the sliders move the camera, and survey cannot be tilted", { tags: ["slow"] }, async () => {
  const { page } = await openPage(1100, 540, "?seed=web&idle.enabled=false&captions=false");
  const thickness = async () => {
    for (let i = 0; i < 5; i++) await advance(page);
    return (await advance(page)).where(pale, [0.5, 0, 0.501, 1]).length;
  };
  const fromAbove = await thickness();
  await page.mouse.move(550, 270);
  await page.mouse.wheel(0, -1000);
  await expect.poll(() => page.getByRole("slider", { name: "Zoom" }).inputValue()).toBe("80");
  const close = await thickness();
  expect(close).toBeGreaterThan(5 * fromAbove);
  await page.getByRole("slider", { name: "Inclinaison" }).fill("70");
  expect(await thickness()).toBeLessThan(0.5 * close);
  await page.locator("select[name='show.preset']").selectOption("survey");
  expect(await page.getByRole("slider", { name: "Inclinaison" }).isDisabled()).toBe(true);
});

test("left alone, the static page seeds its own bends", async () => {
  expect((await watchAt(30, false)).where(pale, [0, 0, 1, 0.48]).length).toBeGreaterThan(12);
});

test("the page speaks the browser's language until another is chosen, and keeps the choice", async () => {
  const { page } = await openPage(375, 667, "?utm_source=newsletter");
  expect(await page.getAttribute("html", "lang")).toBe("fr");
  expect(await page.isVisible("#message")).toBe(false);
  await page.getByRole("button", { name: "Réglages" }).click();
  await page.getByLabel("Langue").selectOption("ja");
  await page.goto(`${pageUrl()}?setup=table`);
  await advance(page);
  await page.click("#menu");
  expect(await page.getAttribute("html", "lang")).toBe("ja");
  expect(await page.locator(".caption-box p:lang(ja)").count()).toBe(1);
  await expectFitForPhone(page);
});

test("a bad address is named, while its good settings go over the set-up's", async () => {
  const { page } = await openPage(375, 667, "?preset=lidar&setup=classroom&look.grian=0&story.language=xx&pace=<b>");
  expect(await page.getByRole("alert").innerText()).toMatch(/look\.grian[^]*story\.language[^]*show\.pace/);
  expect((await advance(page)).where(pale).length).toBeGreaterThan(500);
  expect(await page.locator("select").evaluateAll((all) => all.map(({ value }) => value))).toEqual([
    "lidar",
    "fr",
    "classroom",
  ]);
  await expectFitForPhone(page);
  await page.getByRole("button", { name: "Fermer" }).click();
  expect([await page.isVisible("#message"), await focusOf(page)]).toEqual([false, "river"]);
});

test("keys work a control that was reached by Tab, and the river after a control was clicked", async () => {
  const { page } = await openPage(1100, 500, "?story.language=en");
  expect(await page.getByText("Arrow keys").isVisible()).toBe(true);
  for (const key of ["Tab", "Tab", "Tab", "Tab", "ArrowDown"]) await page.keyboard.press(key);
  expect(await focusOf(page)).toBe("show.setup");
  expect(await page.getByLabel("Look").inputValue()).toBe("aerial");
  await page.getByLabel("Look").selectOption("night");
  expect(new URL(page.url()).search).toBe("?story.language=en&setup=table&preset=night");

  expect((await advance(page)).where(ripple, [0.4, 0.2, 0.6, 0.45])).toEqual([]);
  await page.getByText("Look", { exact: true }).click();
  expect(await focusOf(page)).toBe("show.preset");
  for (const key of ["ArrowDown", "Space"]) await page.keyboard.press(key);
  expect([await focusOf(page), await page.getByLabel("Look").inputValue()]).toEqual(["river", "night"]);
  expect((await advance(page)).where(ripple, [0.4, 0.2, 0.6, 0.45]).length).toBeGreaterThan(20);
});

test("a rotated phone keeps its river, ripples under the finger, and turns its words", async () => {
  const { page } = await openPage(375, 667, "?seed=web&setup=table&preset=night&story.language=en&idle.enabled=false");
  const boxOf = (selector) => page.locator(selector).first().boundingBox();
  await advance(page);
  await page.mouse.click(120, 300);
  for (let i = 0; i < 12; i++) await advance(page);
  const bend = (picture) => picture.where(pale, [0, 0.3, 0.47, 0.6]).length;
  expect(bend(await advance(page))).toBeGreaterThan(30);
  await resize(page, 667, 375);
  await advance(page);
  await page.mouse.click(60, 90);
  const rotated = await advance(page);
  expect(bend(rotated)).toBeGreaterThan(30);
  // A touch this far from the first is a second visitor's, which is violet.
  const violet = ([red, green, blue]) => red > green + 4 && blue > green + 15;
  const ring = rotated.where(violet, [0, 0.8, 0.3, 1]).map(([, y]) => y);
  expect(Math.abs((Math.min(...ring) + Math.max(...ring)) / 2 - (667 - 60))).toBeLessThan(3);
  const [word, key] = [await boxOf("[data-tool=stone] bdi"), await boxOf("#map-key canvas:last-child")];
  expect([word.width > word.height, word.y > 300, key.width > key.height]).toEqual([true, true, true]);
});

test.each([
  [960, 540],
  [375, 667],
])(
  "at %s by %s, a table has one tray of large, worded buttons, clear of the menus and the legend",
  async (width, height) => {
    const { page } = await openPage(width, height, "?setup=table&story.language=en");
    await advance(page);
    const boxesOf = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    const [buttons, others] = [await boxesOf("[data-tool]"), await boxesOf("#controls, #map-key canvas")];
    expect(await page.locator("[data-tool]").allTextContents()).toEqual([
      "Town",
      "Stone",
      "Levee",
      "Trees",
      "Dig",
      "Flood",
    ]);
    expect(Math.min(...buttons.map((box) => box.width))).toBeGreaterThanOrEqual(44);
    expect([others.length, others.every(({ bottom }) => bottom <= buttons[0].top)]).toEqual([3, true]);
  },
);

test("a town's postcard shows its name and its verdict", async () => {
  const river = Array.from({ length: 60 }, (_, i) => [i / 2 - 15, 3 + Math.sin(i / 8)]);
  const findings = [
    { name: "levee-dry", town: "<b>Heron", n: 1.2 },
    { name: "neighbour-wetter", town: "Alder", n: 0.4 },
  ];
  const town = { name: "<b>Heron", people: 1500, isWon: true, findings, river, unbuiltRiver: [], earthworks: [] };
  const { page } = await openPage(375, 667, postcardLink(pageUrl(), { town, years: 900, venue: "", language: "en" }));
  expect(await page.getByRole("img").getAttribute("aria-label")).toMatch(
    /^<b>Heron · 1,500 people · Your levee kept <b>Heron dry.* 1.2\sm .*\sWhat you built made the flood in the town of Alder 40\scm deeper.$/,
  );
});

test("a postcard link shows its lake and words, saves a PNG, and leads to the river", async () => {
  const venue = "<img src=x> & Söhne";
  const link = postcardLink(pageUrl(), { lake: omega(1.4).slice(121, 282), years: 1324.6, venue, language: "de" });
  const { app, page } = await openPage(375, 667, link);
  expect(await page.getByRole("img", { name: "Altarm" }).getAttribute("aria-label")).toMatch(
    new RegExp(`Flussjahr 1\\.324 .* ${venue}$`),
  );
  expect([await page.getAttribute("html", "lang"), await page.locator("img, #river").count()]).toEqual(["de", 0]);
  await expectFitForPhone(page);

  const file = join(scratchFolder(), "postcard.png");
  await app.evaluate(({ session }, path) => {
    session.defaultSession.once("will-download", (_, item) => item.setSavePath(path));
  }, file);
  await page.getByRole("button", { name: "Postkarte speichern" }).click();
  await expect.poll(() => existsSync(file) && new Picture(readFileSync(file)).height).toBe(1800);
  const lakeBlue = ([red, , blue]) => red > 110 && blue > red + 35;
  expect(new Picture(readFileSync(file)).where(lakeBlue).length).toBeGreaterThan(30_000);

  // A phone gets the share sheet in place of a download.
  await page.evaluate(() => {
    window.matchMedia = () => ({ matches: true });
    Object.assign(navigator, { canShare: () => true, share: async ({ files }) => (window.shared = files[0]) });
  });
  await page.getByRole("button", { name: "Postkarte speichern" }).click();
  await expect.poll(() => page.evaluate(() => window.shared?.size)).toBe(readFileSync(file).length);

  await page.getByRole("link").click();
  await page.locator("#menu").waitFor();
  await page.goto(link.slice(0, -5));
  expect(await page.getByRole("alert").innerText()).toContain("damaged or incomplete");
});

test("the sound button asks an iPhone to play even in silent mode", async () => {
  const { page } = await openPage(320, 180, "?seed=web");
  await page.evaluate(() => (navigator.audioSession = { type: "auto" }));
  await page.locator("#sound").dispatchEvent("click");
  await expect.poll(() => page.evaluate(() => navigator.audioSession.type)).toBe("playback");
});
