import { join } from "node:path";
import { preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { asArguments, cli, launchSmall, SMALL } from "#support/app.js";
import { batchesOf, fill } from "#support/archive.js";
import { openBrowser } from "#support/browser.js";
import { decode, loudnessOf, streamsOf } from "#support/ffmpeg.js";
import { ROOT, scratchFolder } from "#support/folders.js";
import { message } from "#support/osc.js";
import { PulseServer } from "#support/pulse.js";
import { between, CLICK, largestJump, levelOf, peakOf, RATE } from "#support/sound.js";

const AUDIBLE = 0.02;
/** Each try looks at what was recorded since the last. */
const expectSound = (recording) => expect.poll(() => peakOf(recording.take())).toBeGreaterThan(AUDIBLE);

test(
  "the real app plays a row of speakers, and outlives its device, its page and its sound server",
  { tags: ["slow"] },
  async () => {
    const pulse = await new PulseServer(4).start("Lobby", "Gallery");
    await pulse.pactl("load-module", "module-null-source");
    const show = await launchSmall({
      env: pulse.env,
      settings: { "sound.enabled": true, "sound.device": "gall", "sound.speakers": 3 },
    });
    const soundProblems = async () => (await show.status()).problems.filter((problem) => /sound/.test(problem));
    const [lobby, gallery] = [pulse.record("Lobby"), pulse.record("Gallery")];
    await expectSound(gallery);
    await expect
      .poll(async () => (await show.status()).sound)
      .toEqual({ state: "playing", devices: ["Lobby", "Gallery"] });
    expect(await show.page("sound").evaluate(() => typeof SharedArrayBuffer)).toBe("function");
    const record = () => navigator.mediaDevices.getUserMedia({ audio: true }).catch(({ name }) => name);
    expect(await show.page("sound").evaluate(record), "the page may list devices, but not record").toBe(
      "NotAllowedError",
    );

    await show.send(message("/bend/pause", "i", 1));
    await expect.poll(() => levelOf(gallery.take())).toBeLessThan(-90);
    await show.send(message("/bend/speakers"));
    const order = new Set();
    const speakersHeard = () => {
      for (const [speaker, samples] of gallery.take().entries()) if (peakOf([samples]) > AUDIBLE) order.add(speaker);
      return order.size;
    };
    await expect.poll(speakersHeard).toBe(3);
    expect([[...order], peakOf(lobby.take())]).toEqual([[0, 1, 2], 0]);
    await show.send(message("/bend/pause", "i", 0));

    await pulse.unplug("Gallery");
    await expect.poll(soundProblems).toEqual([expect.stringMatching(/"gall" is missing.*"Lobby"/)]);
    await pulse.plugIn("Gallery");
    await expectSound(pulse.record("Gallery"));
    await expect.poll(soundProblems).toEqual([]);

    await pulse.stop();
    await expect.poll(soundProblems).toEqual([expect.stringContaining("There is no sound device")]);
    await pulse.start("Gallery");
    await show.app.evaluate(({ webContents }) => {
      const page = webContents.getAllWebContents().find((contents) => contents.getURL().includes("sound"));
      process.kill(page.getOSProcessId(), "SIGKILL");
    });
    const restored = pulse.record("Gallery");
    await expectSound(restored);
    expect(await soundProblems()).toContain("The sound crashed (killed), and is being restarted.");
    expect((await show.status()).healthy).toBe(true);

    await fetch(`${show.url}/api/quit`, { method: "POST" });
    await show.app.waitForEvent("close");
    const [last] = restored.take();
    const end = last.findLastIndex((sample) => sample !== 0) / RATE;
    expect(peakOf(between([last], end - 0.02, end)), "it has faded before it ends").toBeLessThan(CLICK);
  },
);

test("the web page is silent until its button is pressed, and after it is pressed again", async () => {
  const pulse = await new PulseServer().start("Laptop");
  const server = await preview({
    configFile: join(ROOT, "build/vite.config.ts"),
    preview: { port: 0, host: "127.0.0.1" },
  });
  const { page, close } = await openBrowser({ ...pulse.env, ...SMALL });
  onTestFinished(() => close().then(() => server.close()));
  await page.setViewportSize({ width: 320, height: 180 });
  await page.goto(`${server.resolvedUrls.local[0]}?sound.enabled=true&preset=classic&story.language=en`);
  const button = page.getByRole("button", { name: "Sound" });
  await button.waitFor();
  const streams = () => pulse.pactl("list", "short", "sink-inputs");
  expect([await button.getAttribute("aria-pressed"), await streams()]).toEqual(["false", ""]);
  const recording = pulse.record("Laptop");
  await button.click({ clickCount: 3 });
  await expectSound(recording);
  await button.click();
  await expect.poll(() => levelOf(recording.take())).toBe(-Infinity);
});

test("simulate writes the sound in stereo, though the sound is off", async () => {
  const file = join(scratchFolder(), "river.wav");
  const { code } = await cli(["simulate", "--minutes=1", "--seed=test", "--out", file]);
  expect(code).toBe(0);
  expect(await streamsOf(file)).toMatchObject([{ channels: 2, sample_rate: "48000", duration: "60.000000" }]);
  const { lufs, truePeak } = await loudnessOf(file);
  expect(Math.abs(lufs + 23)).toBeLessThanOrEqual(3);
  expect(truePeak).toBeLessThan(-1);
  const channels = await decode(file);
  expect(largestJump(channels)).toBeLessThan(CLICK);
  expect(peakOf([...between(channels, 0, 0.002), ...between(channels, 59.998, 60)])).toBeLessThan(CLICK);
});

test("a film has a sound track of its own length when the sound is on", async () => {
  const folder = scratchFolder();
  fill(folder, batchesOf(50));
  const file = join(folder, "film.webm");
  const settings = asArguments({ "sound.enabled": true, "show.preset": "classic" });
  const run = await cli(["export", "--data-dir", folder, "--width=64", "--out", file, ...settings]);
  expect(run.code, run.stderr).toBe(0);
  expect((await streamsOf(file)).map((stream) => stream.codec_name)).toEqual(["vp9", "opus"]);
  const channels = await decode(file);
  expect(channels[0].length / RATE).toBeCloseTo(50 / 30, 0.5);
  expect(levelOf(channels)).toBeGreaterThan(-40);
});
