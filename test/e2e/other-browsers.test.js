/** @module-tag slow */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { preview } from "vite";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { postcardLink } from "#core/postcard/link.ts";
import { launchSmall } from "#support/app.js";
import { cleanUpAfterAll } from "#support/clean-up.js";
import { ROOT, scratchFolder } from "#support/folders.js";
import { OTHER_BROWSERS } from "#support/other-browsers.js";
import { contrast, luminance, pale } from "#support/pixels.js";
import { omega } from "#support/shapes.js";

let [show, pageUrl] = [];
const afterFile = cleanUpAfterAll();
// A launch polls, which only a test or its own hooks may do.
beforeEach(async () => {
  if (show) return;
  const folder = scratchFolder(afterFile);
  writeFileSync(join(folder, "settings.toml"), '[console]\npassword = "staff"\npresenter_password = "class"\n');
  const settings = { "show.setup": "classroom", "show.preset": "night" };
  show = await launchSmall({ folder, settings, password: "staff", onFinished: afterFile });
  const configFile = join(ROOT, "build/vite.config.ts");
  const server = await preview({ configFile, preview: { port: 0, host: "127.0.0.1" } });
  afterFile(() => server.close());
  [pageUrl] = server.resolvedUrls.local;
});

describe.each(Object.keys(OTHER_BROWSERS))("%s", (name) => {
  let browser;
  const afterGroup = cleanUpAfterAll();
  beforeAll(async () => void (browser = await OTHER_BROWSERS[name](afterGroup)));

  const text = () => browser.evaluate(() => document.body.innerText);
  const shownPictures = () => browser.evaluate(() => [...document.images].filter((one) => one.naturalWidth).length);

  async function press(words) {
    await browser.evaluate((wanted) => {
      document.querySelector("[data-wanted]")?.removeAttribute("data-wanted");
      const all = [...document.querySelectorAll("button, a")];
      const found = all.find((one) => one.checkVisibility() && one.innerText.trim().startsWith(wanted));
      found.dataset.wanted = "";
      found.scrollIntoView({ block: "center" });
    }, words);
    await browser.click("[data-wanted]");
  }

  async function signIn(password) {
    await browser.evaluate(() => (document.querySelector("#password").value = ""));
    await browser.type("#password", password);
    await press("Sign in");
  }

  /** Between an element's text and its median colour, which is what lies behind the text. */
  async function contrastIn(selector) {
    const [left, top, right, bottom] = await browser.evaluate((wanted) => {
      const element = document.querySelector(wanted);
      element.scrollIntoView({ block: "center" });
      const box = element.getBoundingClientRect();
      return [box.left + 6, box.top + 8, box.right - 28, box.bottom - 8];
    }, selector);
    const picture = await browser.picture();
    const colours = picture
      .where((_, x, y) => x > left && x < right && y > top && y < bottom)
      .map((at) => picture.at(...at));
    const sorted = colours.toSorted((a, b) => luminance(a) - luminance(b));
    const behind = sorted[sorted.length >> 1];
    return Math.max(contrast(behind, sorted[0]), contrast(behind, sorted.at(-1)));
  }
  const expectReadable = (selector) =>
    expect.poll(() => contrastIn(selector), { message: selector }).toBeGreaterThan(4.5);

  test("the web page draws a moving river, and its menus can be read", async () => {
    await browser.goto(`${pageUrl}?seed=web&preset=night&show.programme=none`);
    await expect
      .poll(async () => (await browser.picture()).where(pale, [0, 0.4, 0.3, 0.7]).length)
      .toBeGreaterThan(500);
    const river = async () => String((await browser.picture()).where(pale, [0, 0.4, 0.3, 0.7]));
    await expect.poll(river).not.toBe(await river());
    if (await browser.evaluate(() => document.querySelector("#menu").checkVisibility())) await browser.click("#menu");
    for (const setting of ["show.preset", "story.language", "show.setup"]) await expectReadable(`[name="${setting}"]`);
    expect(await browser.evaluate(() => document.querySelector("#message").hidden)).toBe(true);
  });

  test("a postcard shows its lake and its words", async () => {
    const lake = omega(1.4).slice(121, 282);
    await browser.goto(postcardLink(pageUrl, { lake, years: 1325, venue: "Museum", language: "de" }));
    await expect.poll(text).toContain("Postkarte speichern");
    const picture = await browser.picture();
    const lakeBlue = picture.where(([red, , blue]) => red > 110 && blue > red + 35);
    expect(lakeBlue.length / (picture.width * picture.height)).toBeGreaterThan(0.01);
    await expectReadable("#save");
  });

  test("a presenter signs in, sees the wall and pauses it, but cannot open the console", async () => {
    await browser.goto(`${show.url}/presenter`);
    await signIn("a slip");
    await expect.poll(text).toContain("That is not the password.");
    await signIn("class");
    await expect.poll(shownPictures).toBe(1);
    await press("Pause");
    await expect.poll(show.status).toMatchObject({ paused: true });
    await expect.poll(text).toContain("Paused");
    await press("Play");
    await expect.poll(show.status).toMatchObject({ paused: false });
    await browser.goto(show.url);
    expect(await text()).toContain("Sign in");
  });

  test("staff sign in, and can read every view of the console", async () => {
    await browser.goto(show.url);
    await signIn("staff");
    await expect.poll(text).toContain("Running");
    await expect.poll(shownPictures).toBe(1);
    const views = await browser.evaluate(() =>
      [...document.querySelectorAll("nav a")]
        .filter((one) => one.hash && one.checkVisibility())
        .map(({ hash }) => hash),
    );
    expect(views.length).toBeGreaterThan(4);
    for (const view of views) {
      await browser.evaluate((hash) => (location.hash = hash), view);
      await expect
        .poll(() => browser.evaluate(() => document.querySelector("nav [aria-current=page]")?.hash))
        .toBe(view);
      const page = await browser.evaluate(() => ({
        overflows: document.documentElement.scrollWidth > innerWidth,
        hasMenu: document.querySelector("main select")?.checkVisibility() ?? false,
      }));
      expect(page.overflows, view).toBe(false);
      if (page.hasMenu) await expectReadable("main select");
    }
    await browser.goto(`${show.url}/report`);
    expect(await text()).not.toContain("Sign in");
  });
});
