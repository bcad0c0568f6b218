import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import mqtt from "mqtt";
import { expect, onTestFinished, test } from "vitest";
import { MAX_UNSENT_BYTES, ownBrokerUrl, startBroker } from "#app/wall/cluster/broker.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { freePort } from "#support/app.js";
import { startFollower, startLeader } from "#support/cluster.js";
import { scratchFolder } from "#support/folders.js";
import { mosquitto } from "#support/mosquitto.js";
import { eventually, servicesWith } from "#support/services.js";
import { settingsWith } from "#support/settings.js";

const FINGER = { source: "touch", id: "1920x1080+0+0 1" };

async function ownBroker() {
  const settings = { host: "127.0.0.1", port: await freePort(), password: "p@ss/word" };
  onTestFinished(startBroker(servicesWith(), settings));
  return { ...settings, url: ownBrokerUrl(settings) };
}

function grownRiver(seed = "test") {
  const simulation = new InProcessShow(settingsWith({ "show.seed": seed, "idle.enabled": false }));
  for (let tick = 0; tick < 1500; tick++) simulation.step();
  return simulation;
}

/** Waits until the follower's view has gone past the leader's tick of now, with the leader's own history. */
async function expectInStep(follower, simulation) {
  const { tick, recorder } = simulation.show;
  await eventually(() => {
    expect(follower.view.snapshot.tick).toBeGreaterThan(tick);
    expect(follower.view.history.between(-1, tick)).toEqual(recorder.history.between(-1, tick));
  });
}

test(
  "through the leader's own broker, a late follower gets the floodplain, the settings and a file, and is heard",
  { tags: ["slow"] },
  async () => {
    const { url } = await ownBroker();
    const simulation = grownRiver();
    const files = { "/base-map/a.png": randomBytes(200_000) };
    const leader = startLeader(url, simulation, { files, changes: { "hours.daily": "10:00-18:00" } });
    const follower = startFollower(url, { "show.name": "Left" });
    expect(() => follower.member.submit({ type: "flood" }, FINGER)).toThrow("The leader is not answering.");
    await expectInStep(follower, simulation);
    expect(follower.settings.current.hours.daily).toBe("10:00-18:00");
    expect((await follower.member.readLeaderFile("/base-map/a.png")).equals(files["/base-map/a.png"])).toBe(true);
    expect((await follower.member.readLeaderFile("/other")).length).toBe(0);

    follower.member.submit({ type: "perturb", x: 7, y: 0.3 }, FINGER);
    follower.member.submit({ type: "perturb", x: 0.4, y: 0.3, strength: 1, held: true }, FINGER);
    follower.problems.set("displays", "A display is missing.");
    await eventually(() => expect(leader.problems.all).toEqual(['The follower "Left" reports: A display is missing.']));
    expect(leader.traffic.dropped.toJSON().recent).toMatchObject([{ reason: "x must be a number from 0 to 1, not 7" }]);

    follower.kill();
    await eventually(() => expect(leader.problems.all.join()).toContain('The follower "Left" is not answering'));
    const [{ actor }] = leader.submitted;
    expect(leader.submitted).toMatchObject([{ type: "perturb" }, { type: "lift", actor }]);
    await expectInStep(startFollower(url, { "show.name": "Left" }), simulation);
    await eventually(() => expect(leader.member.status.followers).toEqual([{ name: "Left", online: true }]));
    expect(leader.problems.all).toEqual([]);
  },
);

test(
  "on Mosquitto, a follower outlives nonsense, the broker and the leader, and holds a calm picture meanwhile",
  { tags: ["slow"] },
  async () => {
    const broker = await mosquitto();
    const simulation = grownRiver();
    const follower = startFollower(broker.url);
    const leader = startLeader(broker.url, simulation);
    await expectInStep(follower, simulation);
    for (const topic of ["frame", "state", "hello", "command"]) await broker.publish(`the-bend/cluster/${topic}`, "{}");
    await broker.kill();
    for (let tick = 0; tick < 300; tick++) simulation.step();
    await broker.start();
    await expectInStep(follower, simulation);

    follower.member.submit({ type: "perturb", x: 0.4, y: 0.3, strength: 1 }, FINGER);
    await eventually(() => expect(follower.view.snapshot.ripples.length).toBe(1));
    leader.kill();
    const { river } = follower.view.snapshot;
    await eventually(() => expect(follower.problems.all.join()).toContain("The leader is not answering"));
    expect([follower.member.running, follower.view.snapshot.ripples]).toEqual([false, []]);
    expect(follower.view.snapshot.river.length / river.length).toBeCloseTo(1, 1);

    const another = grownRiver("another");
    startLeader(broker.url, another);
    await expectInStep(follower, another);
    await eventually(() => expect(follower.problems.all).toEqual([]));
  },
);

test("another version, and a second leader, are named", async () => {
  const broker = await mosquitto();
  const other = { id: "other", version: "99.0.0" };
  const follower = startFollower(broker.url);
  const state = JSON.stringify({ ...other, time: 0, settings: { "show.preset": "lidar" } });
  const hello = JSON.stringify({ ...other, name: "Right", sentAt: 0, wanted: [], problems: [] });
  const expectAfter = (topic, payload, computer, words) =>
    eventually(async () => {
      await broker.publish(`the-bend/cluster/${topic}`, payload);
      expect(computer.problems.all.join()).toMatch(words);
    });
  await expectAfter("state", state, follower, /The leader runs version 99.0.0, but this follower runs \d/);
  expect(follower.settings.current.show.preset).toBe("night");
  const leader = startLeader(broker.url, new InProcessShow(settingsWith()));
  await expectAfter("hello", hello, leader, /"Right" runs version 99.0.0, but the leader runs \d/);
  await expectAfter("state", state, leader, /Another leader/);
});

test("the leader's broker refuses strangers, and a client that stops reading holds up no other", async () => {
  const { url, port } = await ownBroker();
  const join = (address) => mqtt.connectAsync(address, { reconnectPeriod: 0 });
  const [sender, quick, stuck] = await Promise.all([url, url, url].map(join));
  await expect(join(`mqtt://staff:wrong@127.0.0.1:${port}`)).rejects.toMatchObject({ code: 4 });
  // This starts a CONNECT packet of 256 MB.
  const stranger = connect(port, "127.0.0.1").on("error", () => {});
  stranger.write(Buffer.concat([Buffer.from([0x10, 0xff, 0xff, 0xff, 0x7f]), Buffer.alloc(100_000)]));
  await new Promise((resolve) => stranger.resume().on("close", resolve));

  await Promise.all([quick, stuck].map((client) => client.subscribeAsync("big")));
  stuck.stream.unpipe();
  const payload = Buffer.alloc(2 ** 18);
  for (let sent = 0; sent < 6 * MAX_UNSENT_BYTES; sent += payload.length) {
    sender.publish("big", payload);
    await once(quick, "message");
  }
  stuck.stream.resume();
  await eventually(() => expect(stuck.connected).toBe(false));
  expect(quick.connected).toBe(true);
});

test(
  "a follower that starts with no leader keeps the leader's hours, and shows a still river",
  { tags: ["slow"] },
  async () => {
    const { url } = await ownBroker();
    const folder = scratchFolder();
    const leader = startLeader(url, grownRiver(), { changes: { "hours.daily": "10:00-18:00" } });
    const first = startFollower(url, {}, folder);
    await eventually(() => expect(readFileSync(join(folder, "last-good", "leader-hours.json"))).toBeDefined());
    for (const computer of [leader, first]) computer.kill();
    const restarted = startFollower(url, {}, folder);
    expect(restarted.settings.current.hours.daily).toBe("10:00-18:00");
    await eventually(() => expect(restarted.view.snapshot.river.length).toBeGreaterThan(1000));
    expect(restarted.view.snapshot.caption).toBeUndefined();
  },
);
