import { once } from "node:events";
import fc from "fast-check";
import OSC from "osc-js";
import { OSCQueryDiscovery } from "oscquery";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { NetworkInputs } from "#app/control/input/network-inputs.ts";
import { MAX_PACKET_BYTES, readPacket } from "#app/control/input/osc/packet.ts";
import { OSC_ROUTES } from "#core/commands/routes.ts";
import { addressSpace } from "#app/control/input/oscquery/address-space.ts";
import { TrafficLog } from "#app/control/input/traffic-log.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { CommandRouter } from "#core/input/command-router.ts";
import { freePort } from "#support/app.js";
import { message } from "#support/osc.js";
import { eventually, servicesWith } from "#support/services.js";
import { settingsWith } from "#support/settings.js";

async function startServer(changes = {}) {
  const port = await freePort();
  const settings = new SettingsStore(
    settingsWith({ "osc.port": 0, "tuio.port": 0, "osc.query_port": port, ...changes }),
  );
  const { submit } = new CommandRouter({ settings, forward() {} });
  const traffic = new TrafficLog(() => {});
  const inputs = new NetworkInputs({ ...servicesWith(), settings }, submit, traffic);
  onTestFinished(() => settings.apply([["osc.query_port", 0]]));
  const get = (path, options) => fetch(`http://127.0.0.1:${port}${path}`, options);
  await eventually(() => get("/"));
  function connect(options) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/`, options);
    return once(socket, "open").then(
      () => socket,
      (error) => error.message,
    );
  }
  return { port, settings, traffic, inputs, get, connect };
}

test("every address is described, and takes any value of its type and range", () => {
  const nodes = addressSpace(settingsWith(), false);
  const arbitrary = (tag, range, value) => {
    if (range?.VALS) return fc.constantFrom(...range.VALS);
    if (tag === "f") return fc.double({ min: range.MIN, max: range.MAX, noNaN: true });
    if (tag === "i") return fc.integer({ min: range?.MIN, max: range?.MAX });
    return tag === "T" ? fc.boolean() : fc.constant(tag === "N" ? null : (value ?? "name"));
  };
  for (const [address, route] of OSC_ROUTES) {
    const { TYPE, RANGE, VALUE } = nodes.get(address);
    const accepts = (args) => {
      const request = route.read(args);
      expect(request, address).toBeDefined();
      if (request.type === "set") new SettingsStore(settingsWith()).setLive(request.name, request.value);
    };
    const args = fc.tuple(...Array.from(TYPE, (tag, i) => arbitrary(tag, RANGE?.[i], VALUE?.[i])));
    fc.assert(fc.property(args, accepts), { seed: 1, numRuns: 5 });
  }
});

test("Chataigne can make a control with a short name for every address, or for those under it", () => {
  const methods = [...addressSpace(settingsWith(), false).values()].filter(({ TYPE }) => TYPE);
  expect(methods.filter(({ DESCRIPTION }) => !/^[A-Z][a-z\d ]{0,24}$/.test(DESCRIPTION))).toEqual([]);
  const controls = methods.filter(({ CONTENTS }) => !CONTENTS);
  const unusable = controls.filter(({ TYPE }) => !/^([NTsi]|f{1,3})$/.test(TYPE));
  // /bend/finger/tool stands in for this one.
  expect(unusable.map(({ FULL_PATH }) => FULL_PATH)).toEqual(["/bend/tool"]);
});

test("a town is also told one value at a time", async () => {
  const { connect, inputs, settings } = await startServer();
  const socket = await connect();
  socket.send(JSON.stringify({ COMMAND: "LISTEN", DATA: "/bend/out/town/state" }));
  socket.send(message("/bend/preset", "s", "survey"));
  await eventually(() => expect(settings.current.show.preset).toBe("survey"));
  const heard = [];
  socket.on("message", (packet) => heard.push(...readPacket(packet)));
  const town = { type: "town", id: 1, name: "Alder", state: "lost", x: 0.5, y: 0.5 };
  inputs.output.onReport({ events: [town], sinuosity: 1, years: 0, paused: false }, { x: 0, y: 0, closeness: 0 });
  await eventually(() => expect(heard).toEqual([{ address: "/bend/out/town/state", args: ["lost"] }]));
});

test("LISTEN is offered only to a client whose WebSocket would be let in", async () => {
  const { get, settings } = await startServer({ "console.password": "secret" });
  const isOffered = async (password) => {
    const headers = password && { Authorization: `Basic ${btoa(`staff:${password}`)}` };
    return (await (await get("/?HOST_INFO", { headers })).json()).EXTENSIONS.LISTEN;
  };
  expect([await isOffered(), await isOffered("wrong"), await isOffered("secret")]).toEqual([false, false, true]);
  settings.apply([["console.password", ""]]);
  await eventually(async () => expect(await isOffered()).toBe(true));
});

test("another's client reads the tree, and attributes are answered as the standard says", async () => {
  const { port, get } = await startServer({ "show.name": "River wall", "show.pace": 2 });
  const service = await new OSCQueryDiscovery().queryNewService("127.0.0.1", port);
  expect(service.hostInfo.name).toBe("River wall");
  expect(service.resolvePath("/bend/set/show/pace").serialize()).toMatchObject({
    TYPE: "f",
    ACCESS: 3,
    VALUE: [2],
    RANGE: [{ MIN: 0, MAX: 10 }],
  });
  expect(await (await get("/bend/perturb?TYPE")).json()).toEqual({ TYPE: "ff" });
  const statuses = ["/bend/flood?VALUE", "/bend?NOTHING", "/nothing", "/bend/"].map(
    async (path) => (await get(path)).status,
  );
  expect(await Promise.all(statuses)).toEqual([204, 400, 404, 200]);
});

test("a WebSocket sends OSC, and hears only what it listens to", async () => {
  const { port, connect, inputs, settings, traffic } = await startServer();
  const socket = await connect();
  const heard = [];
  socket.on("message", (packet) => heard.push(...readPacket(packet)));
  const command = (COMMAND, DATA) => socket.send(JSON.stringify({ COMMAND, DATA }));
  for (const name of ["set/show/pace", "set/show/calm", "preset", "out/flood"]) command("LISTEN", `/bend/${name}`);
  command("IGNORE", "/bend/preset");
  socket.send("nonsense");
  socket.send(message("/bend/preset", "s", "survey"));
  socket.send(message("/bend/set/show/calm", "T"));
  await eventually(() => expect(heard).toEqual([{ address: "/bend/set/show/calm", args: [true] }]));
  expect([settings.current.show.preset, traffic.dropped.total]).toEqual(["survey", 1]);

  const client = new OSC({ plugin: new OSC.WebsocketClientPlugin({ host: "127.0.0.1", port }) });
  client.on("open", () => client.send(new OSC.Message("/bend/set/show/pace", 2.5)));
  client.open();
  inputs.output.onReport(
    { events: [{ type: "flood", phase: "crest" }], sinuosity: 1, years: 0, paused: false },
    { x: 0, y: 0, closeness: 0 },
  );
  await eventually(() => expect(heard.slice(1).map(({ args }) => args)).toEqual([["crest"], [2.5]]));

  socket.send(Buffer.alloc(MAX_PACKET_BYTES + 4));
  expect((await once(socket, "close"))[0]).toBe(1009);
});

test("a WebSocket has the console's guards, and the allow-list covers the tree too", async () => {
  const { connect, get, settings } = await startServer({ "console.password": "secret" });
  const auth = "staff:secret";
  expect(await connect()).toContain("401");
  expect(await connect({ auth: "staff:wrong" })).toContain("401");
  expect(await connect({ auth, origin: "http://other.example" })).toContain("403");
  expect(await connect({ auth, headers: { Host: "other.example" } })).toContain("403");
  const socket = await connect({ auth });
  settings.apply([["osc.allow", ["192.0.2.7"]]]);
  await once(socket, "close");
  await eventually(() => expect(get("/")).rejects.not.toMatchObject({ cause: { code: "ECONNREFUSED" } }));
});
