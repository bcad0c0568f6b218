// The targets for several computers. It needs root, for a network namespace. See docs/several-computers.md.
import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { execute, freePort, launchSmall } from "#support/app.js";
import { batchesOf, fill } from "#support/archive.js";
import { startFollower, startLeader } from "#support/cluster.js";
import { scratchFolder } from "#support/folders.js";
import { median } from "#support/measures.js";
import { mosquitto } from "#support/mosquitto.js";
import { message } from "#support/osc.js";
import { settingsWith } from "#support/settings.js";
import { slowLink } from "#support/slow-link.js";
import { differenceFromWhole, launchFollower, launchLeader, STILL } from "#support/wall.js";

const ENDLESS = { "show.replay_minutes": 0, "show.loop_minutes": 0 };
const report = (figures) => console.table({ ...figures, load: loadavg()[0] });
const now = () => performance.timeOrigin + performance.now();

async function secondsUntil(check) {
  const start = now();
  await expect.poll(check, { interval: 50 }).toBe(true);
  return (now() - start) / 1000;
}

let batches;
/** A data folder whose floodplain is full. */
function grownFolder() {
  const folder = scratchFolder();
  fill(folder, (batches ??= [...batchesOf(660, { start: Date.now() - 700_000 })]));
  return folder;
}

/** Mosquitto in a namespace of its own. Each way has 10 ± 5 ms, so that there is 20 ± 10 ms from computer to computer. */
async function distantBroker() {
  const name = `bend${process.pid}`;
  const inside = ["ip", "netns", "exec", name];
  const run = (line, through = []) => {
    const [program, ...args] = [...through, ...line.split(" ")];
    return execute(program, args);
  };
  await run(`ip netns add ${name}`);
  onTestFinished(() => run(`ip link del ${name}`).finally(() => run(`ip netns del ${name}`)));
  await run(`ip link add ${name} type veth peer name ${name} netns ${name}`);

  for (const [i, through] of [[], inside].entries()) {
    await run(`ip address add 192.0.2.${i + 1}/30 dev ${name}`, through);
    await run(`ip link set ${name} up`, through);
  }
  const { url } = await mosquitto({ host: "192.0.2.2", through: inside });
  // A relay makes the delay, since not every kernel has netem.
  return { url: await slowLink(url, 5, 15) };
}

/** Takes each screen's list of [time, tick]. Returns the share of the time that they were within two ticks. */
function shareInStep(screens) {
  const from = Math.max(...screens.map((shown) => shown[0][0]));
  const to = Math.min(...screens.map((shown) => shown.at(-1)[0]));
  const spreads = [];
  for (let time = from; time < to; time += 5) {
    const ticks = screens.map((shown) => shown.findLast(([at]) => at <= time)[1]);
    spreads.push(Math.max(...ticks) - Math.min(...ticks));
  }
  return spreads.filter((spread) => spread <= 2).length / spreads.length;
}

/** Touches twenty times, and returns how long each took to reach the last of the screens. */
async function touchDelays(touch, rippleTimes) {
  const delays = [];
  for (let i = 0; i < 20; i++) {
    const start = now();
    await touch(0.1 + 0.04 * i);
    await sleep(1500);
    const times = await rippleTimes();
    delays.push(Math.max(...times.map((all) => all.find((time) => time > start) ?? Infinity)) - start);
  }
  return delays;
}

function expectTargets(screens, delays) {
  const inStep = shareInStep(screens);
  const perSecond = Math.min(...screens.map((shown) => (1000 * shown.length) / (shown.at(-1)[0] - shown[0][0])));
  report({ inStep, perSecond, medianTouchMs: median(delays), slowestTouchMs: Math.max(...delays) });
  expect.soft(inStep).toBeGreaterThanOrEqual(0.99);
  expect.soft(Math.max(...delays)).toBeLessThan(200);
}

test("timing, as snapshots are handed to the views of a leader and two followers", async () => {
  const { url } = await distantBroker();
  const leader = startLeader(url, new InProcessShow(settingsWith({ ...ENDLESS, "idle.enabled": false })));
  const computers = [leader, startFollower(url), startFollower(url)];
  await sleep(4000);
  for (const { view } of computers) view.shown = [];
  const touch = (x) =>
    computers[1].member.submit({ type: "perturb", x, y: 0.4, strength: 1 }, { source: "touch", id: `${x}` });
  const delays = await touchDelays(touch, () => computers.map(({ view }) => view.rippleTimes));
  expectTargets(
    computers.map(({ view }) => view.shown),
    delays,
  );
});

/** Runs in a view page. It notes each new tick, and each new ripple, at the animation frame that draws it. */
function watchView() {
  const seen = (window.seen = { shown: [], rippleTimes: [] });
  let [latest, drawn] = [];
  const post = Reflect.get(MessagePort.prototype, "postMessage");
  // The page acknowledges each snapshot with its tick, which shows the port that they come by.
  MessagePort.prototype.postMessage = function (value) {
    if (typeof value === "number") this.onmessage ??= ({ data }) => (latest = data.snapshot);
    post.call(this, value);
  };
  const youngest = ({ ripples }) => Math.max(0, ...ripples.map(({ life }) => life));
  (function onFrame() {
    requestAnimationFrame(onFrame);
    if (latest === drawn) return;
    const time = performance.timeOrigin + performance.now();
    seen.shown.push([time, latest.tick]);
    if (drawn && youngest(latest) > youngest(drawn)) seen.rippleTimes.push(time);
    drawn = latest;
  })();
}

test("timing, as frames are drawn by three real shows", async () => {
  const { url } = await distantBroker();
  const onBroker = { "mqtt.url": url };
  const settings = {
    ...STILL,
    ...ENDLESS,
    ...onBroker,
    "show.preset": "classic",
    "cluster.role": "leader",
    "cluster.part": "1/3",
  };
  const shows = [await launchSmall({ settings })];
  for (const part of ["2/3", "3/3"])
    shows.push(await launchSmall({ settings: { ...onBroker, "cluster.role": "follower", "cluster.part": part } }));
  await sleep(4000);
  const views = shows.map((show) => show.page("view"));
  for (const view of views) await view.evaluate(watchView);
  const seen = (key) => Promise.all(views.map((view) => view.evaluate((name) => window.seen[name], key)));
  const delays = await touchDelays(
    (x) => views[1].mouse.click(320 * x, 70),
    () => seen("rippleTimes"),
  );
  expectTargets(await seen("shown"), delays);
});

test("a late follower has a full floodplain within 5 s, and the seam matches a single render", async () => {
  const { url } = await distantBroker();
  const settings = { ...STILL, ...ENDLESS, "mqtt.url": url };
  const leader = await launchLeader(settings, { folder: grownFolder(), paused: true });
  const { view } = startFollower(url);
  const joinSeconds = await secondsUntil(() => view.snapshot !== undefined);
  const followers = [await launchFollower(0, { "mqtt.url": url }), await launchFollower(1, { "mqtt.url": url })];
  const differences = {};
  for (const look of ["night", "lidar", "aerial"]) {
    await leader.send(message("/bend/preset", "s", look));
    await sleep(10_000);
    const [whole, left, right] = await Promise.all([leader, ...followers].map((show) => show.picture()));
    differences[look] =
      (differenceFromWhole(whole, left, 0, [316, 320]) + differenceFromWhole(whole, right, 1, [0, 4])) / 2;
  }
  report({ joinSeconds, records: view.history.records.length, ...differences });
  expect(joinSeconds).toBeLessThan(5);
  expect(Math.max(...Object.values(differences))).toBeLessThan(1);
});

test("16 followers add under 20% to the leader's CPU on Mosquitto", async () => {
  const { url } = await mosquitto();
  /** The share of a core used by the main process and the simulator. Drawing in software would hide any growth. */
  async function cpuOf(show) {
    const simulator = await show.app.evaluate(({ webContents }) =>
      webContents
        .getAllWebContents()
        .find((one) => one.getURL().includes("simulator"))
        .getOSProcessId(),
    );
    const read = () =>
      [show.app.process().pid, simulator]
        .flatMap((pid) => readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13))
        .reduce((sum, hundredths) => sum + Number(hundredths), 0);
    const before = read();
    await sleep(10_000);
    return (read() - before) / 1000;
  }
  const launch = (settings) =>
    launchSmall({ folder: grownFolder(), settings: { ...ENDLESS, "show.pace": 0.1, ...settings } });
  const single = await launch();
  await sleep(8000);
  const noCluster = await cpuOf(single);
  await single.close();
  const leader = await launch({ "cluster.role": "leader", "mqtt.url": url });
  await sleep(8000);
  const [none, sixteen] = [[], []];
  for (let round = 0; round < 2; round++) {
    none.push(await cpuOf(leader));
    const followers = Array.from({ length: 16 }, () => startFollower(url));
    await secondsUntil(() => followers.every(({ view }) => view.snapshot));
    sixteen.push(await cpuOf(leader));
    for (const { kill } of followers) kill();
  }
  const growth = (sixteen[0] + sixteen[1]) / (none[0] + none[1]) - 1;
  report({ noCluster, noFollowers: none.join(), sixteenFollowers: sixteen.join(), growth });
  expect(growth).toBeLessThan(0.2);
});

test.each(["16:9", "48:9", "12:1"])("a follower of a %s wall takes under 1 MB a second", async (aspect) => {
  const { url } = await mosquitto();
  const simulation = new InProcessShow(settingsWith({ ...ENDLESS, "show.aspect": aspect }));
  for (let tick = 0; tick < 60 * 150; tick++) simulation.step();
  startLeader(url, simulation);
  const { connection, view } = startFollower(url);
  await secondsUntil(() => view.snapshot !== undefined);
  let bytes = 0;
  connection.subscribe("the-bend/cluster/#", ({ length }) => (bytes += length));
  view.shown = [];
  await sleep(15_000);
  report({ aspect, bytesPerSecond: Math.round(bytes / 15), snapshotsPerSecond: view.shown.length / 15 });
  expect(bytes / 15).toBeLessThan(1e6);
});

test.each(["its own broker", "Mosquitto"])("with %s, the wall mends within 15 s of each kill", async (kind) => {
  const broker = kind === "Mosquitto" && (await mosquitto());
  const onBroker = broker ? { "mqtt.url": broker.url } : { "cluster.port": await freePort() };
  const folder = grownFolder();
  const starts = {
    leader: () =>
      launchSmall({ folder, settings: { ...ENDLESS, ...onBroker, "cluster.role": "leader", "cluster.part": "1/3" } }),
    follower: () => launchFollower(1, onBroker),
  };
  const shows = {
    leader: await starts.leader(),
    follower: await starts.follower(),
    other: await launchFollower(2, onBroker),
  };
  /** Every follower is drawing a tick that the leader reached after this call. */
  async function mended() {
    const { tick } = await shows.leader.status();
    const isPast = async (show) => {
      const status = await show.status();
      return status.healthy && status.tick > tick && !status.problems.join().includes("leader");
    };
    await secondsUntil(async () => (await isPast(shows.follower)) && isPast(shows.other));
  }
  const seconds = {};
  // The show is started again at once, as its service manager would.
  for (const victim of ["follower", "leader", ...(broker ? ["broker"] : [])]) {
    await mended();
    const start = now();
    if (victim === "broker")
      await broker
        .kill()
        .then(() => sleep(3000))
        .then(() => broker.start());
    else {
      process.kill(-shows[victim].app.process().pid, "SIGKILL");
      shows[victim] = await starts[victim]();
    }
    await mended();
    seconds[victim] = (now() - start) / 1000;
  }
  report(seconds);
  expect(Math.max(...Object.values(seconds))).toBeLessThan(15);
});
