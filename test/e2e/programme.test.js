import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, launchSmall } from "#support/app.js";
import { openConsole } from "#support/console.js";
import { decode, streamsOf } from "#support/ffmpeg.js";
import { scratchFolder } from "#support/folders.js";
import { message } from "#support/osc.js";

const programmeOf = async (show) => (await show.status()).programme;
async function brightest(show) {
  return Math.max(...(await show.picture()).data.filter((_, i) => i % 4 < 3).subarray(0, 100_000));
}

test(
  "a visitor can interrupt every chapter of the film, and gets a live, bright river",
  { tags: ["slow"] },
  async () => {
    const show = await launchSmall({ settings: { "show.programme": "film" } });
    for (const name of ["opening", "neck", "dawn", "flood", "memory", "end"]) {
      await show.send(message("/bend/cue", "s", name));
      await expect.poll(() => programmeOf(show)).toMatchObject({ playing: name, state: "playing" });
      await show.runFor(name === "neck" ? 240 : 90);
      const { last_touch: before } = await show.status();
      await show.page("view").mouse.click(140, 110);
      await expect
        .poll(show.status)
        .toMatchObject({ replaying: false, programme: { playing: name, state: "waiting" } });
      expect((await show.status()).last_touch, name).not.toBe(before);
      await expect.poll(() => brightest(show)).toBeGreaterThan(120);
    }
  },
);

test(
  "a programme's file is reloaded, a bad edit leaves it playing, and it carries on after a restart",
  { tags: ["slow"] },
  async () => {
    const folder = scratchFolder();
    const write = (look) =>
      writeFileSync(
        join(folder, "evening.toml"),
        `[[programme]]\nname = "evening"\n[[programme.cue]]\nname = "first"\nat = 0\ndo = "/bend/preset ${look}"\n` +
          `[[programme.cue]]\nname = "second"\nat = "5:00"\ndo = "/bend/brightness 0"\n`,
      );
    write("lidar");
    writeFileSync(join(folder, "settings.toml"), '[show]\nprogramme = "evening.toml"\n');
    const options = { folder, settings: { "show.programme": undefined } };
    const show = await launchSmall(options);
    await expect.poll(show.status).toMatchObject({ look: "lidar", programme: { playing: "first", next: "second" } });
    write("survey");
    await expect.poll(show.status).toMatchObject({ look: "survey" });
    write("oil");
    await expect.poll(async () => JSON.stringify((await show.status()).problems)).toMatch(/evening\.toml:3/);
    expect(await show.status()).toMatchObject({ look: "survey" });
    write("survey");
    await show.send(message("/bend/cue", "s", "second"));
    await expect.poll(() => brightest(show)).toBeLessThan(5);
    await show.close();
    expect(await (await launchSmall(options)).status()).toMatchObject({
      look: "survey",
      programme: { playing: "second" },
    });
  },
);

test("staff choose a programme on the console, read what is next, and fire a cue", async () => {
  const staff = await openConsole({ settings: { "show.programme": undefined } });
  const { page, press, show } = staff;
  await page.getByLabel("What directs the show").selectOption("corridor");
  await page.getByText("Playing “corridor").waitFor();
  await press("flood");
  await page.getByText(/Playing “corridor: flood”\. Next is “end” in \d+/).waitFor();
  await staff.expectAccessible();
  await show.send(message("/bend/manual", "i", 1));
  await press("Let it run by itself");
  await expect.poll(() => programmeOf(show)).toMatchObject({ name: "corridor", state: "playing" });
});

test("export --programme films its flood, with no archive", { tags: ["slow"] }, async () => {
  const folder = scratchFolder();
  const out = join(folder, "film.webm");
  const run = (...args) => cli(["export", "--data-dir", folder, "--width", "160", "--out", out, ...args]);
  expect((await run("--programme", "none")).stderr).toMatch(/plays nothing/);
  expect((await run("--programme", "corridor", "--from", "3:10")).stderr).toMatch(/past the programme's end/);
  expect(
    await run("--programme", "corridor", "--from", "1:48", "--seconds", "1", "--set", "sound.enabled=true"),
  ).toMatchObject({ code: 0 });
  expect((await streamsOf(out)).map(({ codec_name }) => codec_name)).toEqual(["vp9", "opus"]);
  const [left] = await decode(out);
  expect(left.length / 48_000).toBeCloseTo(1, 1);
  expect(left.some((sample) => Math.abs(sample) > 0.001)).toBe(true);
});
