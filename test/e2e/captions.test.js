import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { DEFAULT_STORY, languagesOf } from "#config/story.ts";
import { launchShow, launchSmall } from "#support/app.js";
import { batchesOf, fill } from "#support/archive.js";
import { scratchFolder } from "#support/folders.js";
import { message } from "#support/osc.js";
import { contrast, luminance, Picture } from "#support/pixels.js";

const BATCHES = [...batchesOf(60, { start: Date.now() - 90_000 })];

/** A grown river under one line that stays. */
async function captioned(line, settings = {}, launch = launchShow) {
  const folder = scratchFolder();
  const checkpoint = { ...BATCHES.at(-1).checkpoint, story: { told: 0, now: 0, began: {}, happened: {} } };
  fill(folder, BATCHES.with(-1, { ...BATCHES.at(-1), checkpoint }));
  const entries = Object.entries({ ...line, when: "opening", sinuosity: 1, cutoffs: 0, seconds: 120 });
  writeFileSync(
    join(folder, "ours.toml"),
    `[[lines]]\n${entries.map(([key, value]) => `${key} = ${JSON.stringify(value)}`).join("\n")}`,
  );
  const show = await launch({
    folder,
    settings: { "story.file": join(folder, "ours.toml"), "show.replay_minutes": 0, ...settings },
  });
  const view = show.page("view");
  await expect
    .poll(() =>
      view
        .locator(".caption-box")
        .first()
        .evaluate((box) => getComputedStyle(box).opacity),
    )
    .toBe("1");
  return { show, view };
}

/** A caption moves when a font arrives or the legend grows. Then its picture is taken again. */
async function pictureOf(words) {
  const clip = await words.boundingBox();
  const png = await words.page().screenshot({ clip });
  return isDeepStrictEqual(clip, await words.boundingBox()) ? new Picture(png) : pictureOf(words);
}

test(
  "in every look and language, words over the river itself hold 4.5:1, in a bundled face and the right direction",
  { tags: ["slow"] },
  async () => {
    const { show, view } = await captioned({ ...DEFAULT_STORY[4], place: "centre" });
    const session = await show.app.context().newCDPSession(view);
    // On the box, since the words themselves are made again whenever a face arrives or the legend moves.
    await view.locator("#captions").evaluate(({ style }) => (style.webkitTextFillColor = "transparent"));
    for (const [look, languages] of [
      ["night", languagesOf(DEFAULT_STORY)],
      ["survey", ["en", "ar"]],
      ["lidar", ["ja"]],
      ["classic", ["de"]],
    ]) {
      await show.send(message("/bend/preset", "s", look));
      // The fade begins only when the look's shaders have compiled.
      await view.locator(`#view[data-look=${String(look)}]`).waitFor();
      await show.runFor(look === "night" ? 1 : 130);
      for (const language of languages) {
        await show.send(message("/bend/language", "s", language));
        const words = view.locator(`.caption-box p[lang=${language}]`);
        await words.waitFor();
        await view.evaluate(() => document.fonts.ready);
        await show.caughtUp();
        const { colour, direction } = await words.evaluate((one) => ({
          colour: getComputedStyle(one).color,
          direction: getComputedStyle(one).direction,
        }));
        expect(direction).toBe(language === "ar" ? "rtl" : "ltr");

        await Promise.all(["DOM", "CSS"].map((domain) => session.send(`${domain}.enable`)));
        const { root } = await session.send("DOM.getDocument");
        const { nodeId } = await session.send("DOM.querySelector", { nodeId: root.nodeId, selector: ".caption-box p" });
        const { fonts } = await session.send("CSS.getPlatformFontsForNode", { nodeId });
        expect(new Set(fonts.map(({ isCustomFont }) => isCustomFont))).toEqual(new Set([true]));

        const behind = await pictureOf(words);
        const text = colour.match(/\d+/g).map(Number);
        expect(
          behind.where((pixel) => contrast(pixel, text) < 4.5),
          [look, language].join(),
        ).toEqual([]);
      }
    }
  },
);

test("a curator's markup is shown as text, faces each side of a table, and is read out once", async () => {
  const markup = '<img src=x onerror="alert(1)"> & <b>';
  const { view } = await captioned(
    { name: "markup", en: markup, fr: "Bonjour" },
    { "story.table": true, "story.choices": "en,fr", "story.reach": "[0.7,0.9]" },
  );
  const plates = await view
    .locator(".caption-box")
    .evaluateAll((all) => all.map((one) => [one.style.rotate, one.textContent.replaceAll(/\s/g, "")]));
  expect(plates).toEqual([0, 90, 180, 270].map((turn) => [`${turn}deg`, markup.replaceAll(" ", "")]));
  expect([await view.locator("img, b").count(), await view.locator("[aria-live]").textContent()]).toEqual([0, markup]);

  const button = view.getByRole("button", { name: "Français" });
  const { y, height } = await button.boundingBox();
  expect([y >= 0.7 * 540, y + height <= 0.9 * 540 + 1]).toEqual([true, true]);
  await button.click();
  await expect.poll(() => view.locator("[aria-live] [lang=fr]").textContent()).toBe("Bonjour");
});

test("a new caption keeps off a town", async () => {
  const { show, view } = await captioned(
    { name: "short", place: "top", en: "A river", fr: "Un fleuve" },
    { "show.setup": "table", "show.preset": "night", "show.pace": 0.1, "story.table": false, "sound.enabled": false },
  );
  const [caption, town] = [view.locator(".caption-box"), view.locator(".town[style*=border]")];
  const gapAlongEdge = async () => {
    const [a, b] = await Promise.all([caption.boundingBox(), town.boundingBox()]);
    return Math.max(a.x - b.x - b.width, b.x - a.x - a.width);
  };
  // The caption moves when a font arrives, or the legend first appears.
  await show.runFor(120);
  await view.evaluate(() => document.fonts.ready.then(() => {}));
  await show.caughtUp();
  const { x, y, width, height } = await caption.boundingBox();
  await show.send(message("/bend/tool", "is", 1, "town"));
  await show.send(message("/bend/finger", "iff", 1, (x + width / 2) / 960, (y + height / 2) / 540));
  await show.send(message("/bend/finger", "i", 1));
  expect(await gapAlongEdge()).toBeLessThan(0);
  // The town's own label would move the caption too.
  await expect.poll(() => view.locator("#labels > *").count()).toBe(0);

  await show.send(message("/bend/language", "s", "fr"));
  await caption.getByText("Un fleuve").waitFor();
  expect(await gapAlongEdge()).toBeGreaterThan(0);
});

test(
  "under a flood of every command, no part of the screen flashes more than three times a second",
  { tags: ["slow"] },
  async () => {
    const { show, view } = await captioned(DEFAULT_STORY[0], {}, launchSmall);
    const session = await show.app.context().newCDPSession(view);
    const frames = [];
    session.on("Page.screencastFrame", ({ data, sessionId, metadata }) => {
      frames.push({ data, time: metadata.timestamp });
      session.send("Page.screencastFrameAck", { sessionId }).catch(() => {});
    });
    await session.send("Page.startScreencast", { format: "png", maxWidth: 120, maxHeight: 68 });
    // Flashes show only in seconds with enough frames, so the flood lasts until it has had six of those.
    const wellSeen = () =>
      Object.values(Object.groupBy(frames, ({ time }) => Math.floor(time))).filter(({ length }) => length > 8).length;
    for (let i = 0; wellSeen() < 6; i++) {
      const look = ["night", "survey", "lidar", "survey", "classic"][i % 5];
      const ground = i % 2 ? "#ffffff" : "#000000";
      const flood = [
        ["/bend/preset", "s", look],
        ["/bend/set/*/ground", "s", ground],
        ["/bend/new"],
        ["/bend/replay"],
        ["/bend/perturb", "ff", (i * 0.37) % 1, 0.4],
      ];
      for (const parts of flood) await show.send(message(...parts));
      await new Promise((resolve) => setTimeout(resolve, 7));
    }
    await session.send("Page.stopScreencast");

    // WCAG's flash is a pair of opposing changes of a tenth or more, over about this share of a screen.
    const levels = frames.map(({ data }) => {
      const shot = new Picture(Buffer.from(data, "base64"));
      return Array.from({ length: 36 }, (_, tile) => {
        const pixels = shot.where(
          () => true,
          [tile % 6, Math.floor(tile / 6), (tile % 6) + 0.9, Math.floor(tile / 6) + 0.9].map((edge) => edge / 6),
        );
        return pixels.reduce((sum, pixel) => sum + luminance(shot.at(...pixel)), 0) / pixels.length;
      });
    });
    let changes = 0;
    for (let tile = 0; tile < 36; tile++) {
      const turns = [];
      let [extreme, way] = [levels[0][tile], 0];
      for (const [i, { [tile]: level }] of levels.entries()) {
        if ((level - extreme) * way > 0) extreme = level;
        else if (Math.abs(level - extreme) >= 0.1)
          [way, extreme] = [Math.sign(level - extreme), level, turns.push(frames[i].time)];
      }
      changes += turns.length;
      for (const time of turns)
        expect(turns.filter((other) => other >= time && other < time + 1).length).toBeLessThanOrEqual(6);
    }
    expect(changes).toBeGreaterThan(0);
  },
);
