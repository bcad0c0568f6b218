import { readFileSync, writeFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "vite";
import { expect, test } from "vitest";
import { Random } from "#core/basics/random.ts";
import { asArguments, cli, launchSmall } from "#support/app.js";
import { decode, loudnessOf } from "#support/ffmpeg.js";
import { ROOT, scratchFolder } from "#support/folders.js";
import { median } from "#support/measures.js";
import { message } from "#support/osc.js";
import { PulseServer } from "#support/pulse.js";
import { mean } from "#support/shapes.js";
import { CLICK, dropouts, largestJump, levelOf, RATE } from "#support/sound.js";
import { Visit } from "#support/visitors.js";

async function simulate(format, settings, ...args) {
  const file = join(scratchFolder(), `show.${format}`);
  const run = await cli(["simulate", "--minutes=10", "--seed=sound", "--out", file, ...asArguments(settings), ...args]);
  expect(run.code, run.stderr).toBe(0);
  return file;
}

/** The figures that every file must meet, whatever happens in it. */
async function expectClean(file) {
  const [{ lufs, range, truePeak }, channels] = await Promise.all([loudnessOf(file), decode(file)]);
  const figures = {
    lufs,
    range,
    truePeak,
    jump: largestJump(channels),
    dc: Math.max(...channels.map(mean).map(Math.abs)),
  };
  console.log(JSON.stringify(figures));
  expect(figures.truePeak).toBeLessThan(-1);
  expect(figures.dc).toBeLessThan(1e-4);
  expect(dropouts(channels).filter((seconds) => seconds > 1 && seconds < 599)).toEqual([]);
  return figures;
}

test.each(["night", "survey", "lidar", "classic", "aerial"])("ten minutes of %s", async (preset) => {
  const { lufs, jump } = await expectClean(await simulate("wav", { "show.preset": preset }));
  expect(Math.abs(lufs + 23)).toBeLessThanOrEqual(3);
  expect(jump).toBeLessThan(CLICK);
});

test("each cutoff against the two seconds before it", async () => {
  // The cutoffs that a replay hides are not heard.
  const live = { "show.replay_minutes": 0 };
  const lines = readFileSync(await simulate("jsonl", live), "utf8")
    .trim()
    .split("\n");
  const cutoffs = lines.flatMap((line) => JSON.parse(line).events).filter(({ type }) => type === "cutoff");
  const everything = (await loudnessOf(await simulate("wav", live))).momentary;
  const bed = (await loudnessOf(await simulate("wav", { ...live, "sound.events": 0 }))).momentary;
  const riseOver = (before) => (tenths) =>
    Math.max(...everything.slice(tenths, tenths + 10)) -
    10 * Math.log10(mean(before.slice(tenths - 17, tenths).map((lufs) => 10 ** (lufs / 10))));
  const times = cutoffs.map(({ seconds }) => Math.floor(10 * seconds)).filter((tenths) => tenths < 5990);
  const alone = times.filter((tenths, i) => i === 0 || tenths - times[i - 1] > 30);
  const rises = {
    overWaterAndMusic: times.map(riseOver(bed)),
    overEverything: times.map(riseOver(everything)),
    overEverythingAfterThreeSeconds: alone.map(riseOver(everything)),
  };
  const summarise = (all) => ({
    count: all.length,
    least: Math.min(...all),
    median: median(all),
    most: Math.max(...all),
    under4: all.filter((rise) => rise < 4).length,
  });
  console.table(Object.fromEntries(Object.entries(rises).map(([name, all]) => [name, summarise(all)])));
  expect(times.length).toBeGreaterThan(30);
  expect(Math.min(...rises.overWaterAndMusic)).toBeGreaterThanOrEqual(4);
});

/** One flood after another, and fingers that each land, drag and lift once a second. */
function crowdScript(fingers) {
  const random = new Random("crowd", "bench");
  const lines = [];
  for (let second = 0; second < 600; second++) {
    lines.push(`${second} /bend/flood`);
    for (let id = 0; id < fingers; id++) {
      // Every tenth second they all land together.
      const start = second + (second % 10 === 0 ? 0 : random.between(0, 0.4));
      const [x, y] = [random.between(0.05, 0.9), random.between(0.1, 0.9)];
      lines.push(`${start} /bend/finger ${id} ${x} ${y}`, `${start + 0.2} /bend/finger ${id} ${x + 0.03} ${y}`);
      lines.push(`${start + 0.5} /bend/finger ${id}`);
    }
  }
  const file = join(scratchFolder(), "crowd.txt");
  writeFileSync(file, lines.join("\n"));
  return `--script=${file}`;
}

test("twenty fingers in a flood, against one, and with every level at its highest", async () => {
  const one = await expectClean(await simulate("wav", {}, crowdScript(1)));
  const twenty = await expectClean(await simulate("wav", {}, crowdScript(20)));
  const highest = Object.fromEntries(["volume", "water", "events", "music"].map((name) => [`sound.${name}`, 2]));
  await expectClean(await simulate("wav", { ...highest, "sound.ceiling_db": -1 }, crowdScript(20)));
  expect(twenty.jump).toBeLessThan(CLICK);
  expect(twenty.lufs).toBeLessThan(one.lufs + 1);
});

/** The test runner's own module wrapping would slow every import, so these are bundled as the product's are. */
async function bundled(...files) {
  const outDir = scratchFolder();
  const entry = files.map((file) => join(ROOT, "renderer/core/sound", `${file}.ts`));
  const lib = { entry, formats: ["es"], fileName: (_, name) => `${name}.mjs` };
  await build({
    configFile: false,
    logLevel: "warn",
    build: { lib, outDir, emptyOutDir: false, rolldownOptions: { output: { chunkFileNames: "[hash].mjs" } } },
  });
  return Object.assign({}, ...(await Promise.all(files.map((file) => import(join(outDir, `${file}.mjs`))))));
}

test("speed, and two hours on day 365", async () => {
  const { SoundTrack, ShowFrames } = await bundled("sound-track", "show-frames");
  const { simulation, show } = new Visit("sound", { seconds: 0 });
  const showFrames = new ShowFrames();
  const frames = Array.from({ length: 36_000 }, () => showFrames.next(show, simulation.step().events)).filter(Boolean);
  const track = new SoundTrack("sound", Infinity);
  const rounds = Array.from({ length: 12 }, (_, round) => {
    const began = process.threadCpuUsage();
    let energy = 0;
    for (const frame of frames) {
      const tick = 36_000 * round + frame.tick;
      const samples = track.renderUntil(tick / 60);
      for (let i = 0; i < samples.length; i++) energy += samples[i] * samples[i];
      track.play({ ...frame, tick: tick + 364 * 86_400 * 60 }, show.settings.sound);
    }
    const { user, system } = process.threadCpuUsage(began);
    return { timesRealTime: 600e6 / (user + system), level: 10 * Math.log10(energy / 600 / RATE) };
  });
  console.table(rounds);
  for (const { timesRealTime, level } of rounds) {
    expect(timesRealTime).toBeGreaterThanOrEqual(20);
    expect(Math.abs(level - rounds[0].level)).toBeLessThan(0.5);
  }
});

/** Runs in the main process. It samples every allocation in the sound page's worklet, on the real audio thread. */
async function bytesAllocatedByWorklet({ webContents }, seconds) {
  const { debugger: tools } = webContents.getAllWebContents().find((page) => page.getURL().includes("sound"));
  tools.attach();
  const attached = new Promise((resolve) =>
    tools.on("message", (_, __, { sessionId }) => sessionId && resolve(sessionId)),
  );
  await tools.sendCommand("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: false, flatten: true });
  const send = async (method, parameters = {}) => tools.sendCommand(method, parameters, await attached);
  const collected = { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true };
  await send("HeapProfiler.startSampling", { samplingInterval: 64, ...collected });
  await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  const { head } = (await send("HeapProfiler.stopSampling")).profile;
  tools.detach();
  const total = (node) => node.children.reduce((sum, child) => sum + total(child), node.selfSize);
  return {
    outsideScripts: head.selfSize,
    ...Object.fromEntries(head.children.map((node) => [node.callFrame.functionName, total(node)])),
  };
}

async function playingShow(settings) {
  const pulse = await new PulseServer().start("Gallery");
  const show = await launchSmall({ env: pulse.env, settings: { "sound.enabled": true, ...settings } });
  await expect.poll(async () => (await show.status()).sound.state).toBe("playing");
  return { pulse, show };
}

test("five minutes of the real app have no dropout, and after them its audio thread allocates nothing", async () => {
  const { pulse, show } = await playingShow({ "show.replay_minutes": 0 });
  const random = new Random("taps", "bench");
  const taps = setInterval(
    () => void show.send(message("/bend/perturb", "ff", random.between(0, 1), random.between(0.2, 0.8))),
    2000,
  );
  await sleep(3000);
  const recording = pulse.record("Gallery");
  const loads = [];
  for (let minute = 0; minute < 5; minute++) loads.push(await sleep(60_000).then(() => loadavg()[0]));
  const channels = recording.take();
  const allocated = await show.app.evaluate(bytesAllocatedByWorklet, 60);
  clearInterval(taps);
  const found = dropouts(channels);
  console.log({
    seconds: channels[0].length / RATE,
    level: levelOf(channels),
    jump: largestJump(channels),
    dropouts: found.length,
    loads,
    allocated,
  });
  expect.soft(channels[0].length / RATE).toBeGreaterThan(299);
  expect.soft(found.length).toBe(0);
  expect.soft(largestJump(channels)).toBeLessThan(CLICK);
  expect.soft(allocated.process ?? 0).toBe(0);
});

test("a touch is heard within 50 ms of its ripple", async () => {
  const quiet = { "sound.water": 0, "sound.music": 0, "idle.enabled": false, "touch.strength": 0, "show.pace": 0.1 };
  const { pulse, show } = await playingShow(quiet);
  // The view acknowledges each snapshot as it arrives, and draws it in the next frame, which is on screen by the one after.
  await show.page("view").evaluate(() => {
    const { postMessage } = Object.getOwnPropertyDescriptors(MessagePort.prototype);
    MessagePort.prototype.postMessage = function (...args) {
      if (window.event?.data?.snapshot?.ripples.length > 0)
        requestAnimationFrame(() => requestAnimationFrame(() => (window.rippleAt ??= Date.now())));
      postMessage.value.apply(this, args);
    };
  });
  let heardAt;
  const recording = pulse.record("Gallery", () => {
    const [samples] = recording.take();
    const onset = samples.findIndex((sample) => Math.abs(sample) > 0.02);
    if (onset >= 0) heardAt ??= Date.now() - (1000 * (samples.length - onset)) / RATE;
  });
  const lags = [];
  for (let touch = 0; touch < 30; touch++) {
    await sleep(1500);
    await show.page("view").evaluate(() => (window.rippleAt = undefined));
    heardAt = undefined;
    await show.send(message("/bend/perturb", "ff", 0.3, 0.5));
    await sleep(500);
    lags.push(heardAt - (await show.page("view").evaluate(() => window.rippleAt)));
  }
  console.log({ median: median(lags), least: Math.min(...lags), most: Math.max(...lags), load: loadavg()[0] });
  expect(Math.max(...lags)).toBeLessThanOrEqual(50);
});
