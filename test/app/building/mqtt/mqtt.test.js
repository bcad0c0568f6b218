import { EventEmitter } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { OSC_ROUTES } from "#core/commands/routes.ts";
import { TrafficLog } from "#app/control/input/traffic-log.ts";
import { MAX_COMMAND_BYTES, readCommand, subscribeToCommands } from "#app/building/mqtt/commands.ts";
import { startMqtt } from "#app/building/mqtt/start-mqtt.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { execute } from "#support/app.js";
import { FakeClock } from "#support/fake-clock.js";
import { scratchFolder } from "#support/folders.js";
import { mosquitto } from "#support/mosquitto.js";
import { eventually, servicesWith } from "#support/services.js";
import { settingsWith } from "#support/settings.js";

function connect(changes, folder = scratchFolder()) {
  const services = servicesWith();
  const show = {
    ...services,
    folder,
    showId: "an-id",
    settings: new SettingsStore(settingsWith(changes)),
    simulator: new EventEmitter(),
    traffic: new TrafficLog(services.log),
    submitted: [],
    submit: (command) => show.submitted.push(command),
    paused: false,
    status: () => ({ paused: show.paused }),
  };
  startMqtt(show);
  onTestFinished(() => show.settings.apply([["mqtt.url", ""]]));
  return show;
}

test("Mosquitto gets the status, events and last will, and its commands are obeyed unless they are retained", async () => {
  const broker = await mosquitto();
  await broker.publish("museum/river/command/new", "1", "--retain");
  const show = connect({ "mqtt.url": broker.url, "mqtt.prefix": "museum/river" });
  expect(await broker.read("museum/river/online")).toBe("true");
  show.paused = true;
  await eventually(async () => expect(await broker.read("museum/river/status")).toBe('{"paused":true}'));

  const touch = { type: "touch", tick: 5, x: 0.5, y: 0.25, actor: { source: "osc", id: "10.0.0.7:1" } };
  const stopTouching = show.clock.every(50, () => show.simulator.emit("report", { events: [touch] }));
  expect(JSON.parse(await broker.read("museum/river/event"))).toEqual({ ...touch, actor: undefined, source: "osc" });
  stopTouching();

  await broker.publish("museum/river/command/nothing", "1");
  await broker.publish("museum/river/command/perturb", "0.4 0.6");
  await eventually(() => expect(show.submitted).toEqual([{ type: "perturb", x: 0.4, y: 0.6, strength: 1 }]));
  expect(show.traffic.dropped.toJSON().recent.map(({ reason }) => reason)).toEqual([
    'unknown address "/bend/nothing"',
    "a retained command is ignored",
  ]);
  show.settings.apply([["mqtt.url", ""]]);
  await eventually(async () => expect(await broker.read("museum/river/online")).toBe("false"));
});

test("clearing a retained command does not run it, and a secret that is sent as a setting is not repeated", async () => {
  const broker = await mosquitto();
  const show = connect({ "mqtt.url": broker.url });
  await broker.read("the-bend/online");
  const clear = ["-h", "127.0.0.1", "-p", String(broker.port), "-r", "-n", "-t"];
  for (const name of ["new", "pause", "flood", "set/venue/credit"])
    await execute("mosquitto_pub", [...clear, `the-bend/command/${name}`]);
  await broker.publish("the-bend/command/new", "null");
  await broker.publish("the-bend/command/set/console/password", "SECRET");
  await broker.publish("the-bend/command/replay", "1", "--retain");
  await eventually(() => expect(show.submitted).toContainEqual({ type: "replay" }));
  expect(show.submitted).toEqual([{ type: "replay" }]);
  expect(show.traffic.dropped.toJSON().recent[1]).toMatchObject({ reason: expect.stringContaining("empty"), count: 5 });
  expect(JSON.stringify([show.traffic, show.logLines])).not.toContain("SECRET");
});

test("a broker that will not pass commands on is a problem", async () => {
  const rules = join(scratchFolder(), "rules.json");
  const defaultACLAccess = { publishClientSend: true, publishClientReceive: true, subscribe: false };
  writeFileSync(rules, JSON.stringify({ defaultACLAccess }));
  const files = (await execute("dpkg", ["--listfiles", "mosquitto"])).stdout.split("\n");
  const plugin = files.find((file) => file.endsWith("dynamic_security.so"));
  const broker = await mosquitto({
    lines: ["allow_anonymous true", `plugin ${plugin}`, `plugin_opt_config_file ${rules}`],
  });
  const show = connect({ "mqtt.url": broker.url });
  await eventually(() => expect(show.problems.all).toEqual([expect.stringContaining("to the-bend/command/#. Check")]));
  show.settings.apply([["mqtt.url", ""]]);
  expect(show.problems.all).toEqual([]);
});

test(
  "a broker that is killed is a problem until it is back, and Home Assistant is told again when it starts",
  { tags: ["slow"] },
  async () => {
    const broker = await mosquitto();
    const show = connect({ "mqtt.url": broker.url, "show.name": "River wall" });
    await broker.read("the-bend/online");
    await broker.kill();
    await eventually(() => expect(show.problems.all).toEqual([expect.stringContaining("it refused the connection")]));
    await broker.start();

    const topic = "homeassistant/device/the-bend/config";
    const { device, components } = JSON.parse(await broker.read(topic));
    expect([device.name, show.problems.all]).toEqual(["River wall", []]);
    const commandTopics = Object.values(components).flatMap(({ command_topic }) => command_topic ?? []);
    expect(commandTopics.map((one) => OSC_ROUTES.has(one.replace("the-bend/command", "/bend")))).toEqual(
      Array(5).fill(true),
    );
    await broker.publish(topic, "", "--retain");
    await broker.publish("homeassistant/status", "online");
    expect(JSON.parse(await broker.read(topic)).device).toEqual(device);
  },
);

test("TLS and passwords work, and each mistake is named without the password", async () => {
  const folder = scratchFolder();
  const [key, certificate, passwords] = ["key.pem", "ca.pem", "passwords"].map((name) => join(folder, name));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=broker".split(" ");
  await execute("openssl", [...request, "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]);
  await execute("mosquitto_passwd", ["-b", "-c", passwords, "river", "SECRET:/100%"]);
  const { port } = await mosquitto({
    lines: [`certfile ${certificate}`, `keyfile ${key}`, `password_file ${passwords}`],
  });
  const show = connect({ "mqtt.url": `mqtts://river:SECRET@127.0.0.1:${port}` }, folder);
  const expectProblem = (words) => eventually(() => expect(show.problems.all.join()).toContain(words));
  await expectProblem("its certificate is not trusted");
  show.settings.apply([["mqtt.ca_file", "missing.pem"]]);
  await expectProblem("mqtt.ca_file cannot be read");
  show.settings.apply([["mqtt.ca_file", "ca.pem"]]);
  await expectProblem("it refused the user name or password");

  show.settings.apply([["mqtt.url", `mqtts://river:SECRET:%2F100%@127.0.0.1:${port}`]]);
  const login = ["-h", "127.0.0.1", "-p", String(port), "--cafile", certificate, "-u", "river", "-P", "SECRET:/100%"];
  const { stdout } = await execute("mosquitto_sub", [...login, "-t", "the-bend/online", "-C", "1", "-W", "20"]);
  expect(stdout).toBe("true\n");
  expect(show.logLines.join()).not.toContain("SECRET");
});

test.each([
  ["flood", "1", [1]],
  ["flood", "[]", []],
  ["set/venue/credit", '""', [""]],
  ["pause", "true", [true]],
  ["perturb", "0.4, 0.6", [0.4, 0.6]],
  ["new", '["two words"]', ["two words"]],
  ["set/story/font", "Gill Sans", ["Gill Sans"]],
  ["set/night/ground", "112233", ["112233"]],
  ["save-scene", "Class 4, before the flood", ["Class 4, before the flood"]],
  ["scene", '"A ripe neck"', ["A ripe neck"]],
  ["delete-scene", "1.50", ["1.50"]],
])("%s with the payload %j has the arguments %j", (name, payload, args) => {
  expect(readCommand(name, Buffer.from(payload))).toEqual({ address: `/bend/${name}`, args });
});

test("no payload throws, and one that is too large is refused", () => {
  const traffic = new TrafficLog(() => {});
  let receive;
  const connection = { subscribe: (_, handler) => (receive = handler) };
  subscribeToCommands({ clock: new FakeClock(0), submit() {}, traffic }, connection, "p");
  const topics = fc.constantFrom(...OSC_ROUTES.keys()).map((address) => address.replace("/bend", "p/command"));
  const payloads = fc.oneof(fc.json(), fc.uint8Array()).map((payload) => Buffer.from(payload));
  fc.assert(
    fc.property(topics, payloads, (topic, payload) => void receive(payload, topic, false)),
    { seed: 1, numRuns: 300 },
  );
  expect(traffic.received.total + traffic.dropped.total).toBe(300);
  receive(Buffer.alloc(MAX_COMMAND_BYTES + 1), "p/command/flood", false);
  expect(traffic.dropped.toJSON().recent[0].reason).toContain("is over 1024 bytes");
});
