import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { frameWithSlip } from "#app/control/input/osc/framing.ts";
import { execute, freePort, launchShow, launchSmall } from "#support/app.js";
import { scratchFolder } from "#support/folders.js";
import { message } from "#support/osc.js";
import { cyan, pale } from "#support/pixels.js";
import { frame1 } from "#support/tuio.js";

const STILL = { "idle.enabled": false, "show.captions": false, "show.pace": 0.1 };

function oscdump(protocol, port) {
  const dump = spawn("oscdump", ["-L", `osc.${protocol}://:${port}`]);
  onTestFinished(() => dump.kill());
  let text = "";
  dump.stdout.on("data", (chunk) => (text += chunk));
  return () => text;
}

async function connection(port) {
  const socket = connect(port, "127.0.0.1")
    .on("error", () => {})
    .resume();
  onTestFinished(() => socket.destroy());
  await once(socket, "connect");
  return socket;
}

test(
  "liblo's oscsend and oscdump work over UDP and TCP, as does SLIP, and a target that comes late is found",
  { tags: ["slow"] },
  async () => {
    const [udp, tcp, slip] = [await freePort(), await freePort(), await freePort()];
    const dumps = [oscdump("udp", udp), oscdump("tcp", slip)];
    const show = await launchSmall({
      settings: { "osc.targets": `127.0.0.1:${udp},tcp://127.0.0.1:${tcp},slip://127.0.0.1:${slip}`, "show.pace": 4 },
    });
    expect((await show.status()).problems.join()).toContain(`OSC cannot be sent to tcp://127.0.0.1:${tcp}`);
    dumps.push(oscdump("tcp", tcp));
    await expect.poll(async () => (await show.status()).problems.join()).not.toContain("OSC cannot");

    const port = show.ports["osc.port"];
    await execute("oscsend", [`osc.udp://127.0.0.1:${port}`, "/bend/perturb", "ff", "0.25", "1"]);
    await execute("oscsend", [`osc.tcp://127.0.0.1:${port}`, "/bend/perturb", "di", "0.5", "0"]);
    (await connection(port)).write(frameWithSlip(message("/bend/perturb", "ff", 0.75, 0.25)));
    for (const dump of dumps) {
      await expect.poll(dump).toMatch(/\/bend\/out\/cutoff fff 0\.\d+ 0\.\d+ \d+/);
      await expect.poll(dump).toMatch(/\/bend\/out\/caption s "\w+"/);
      for (const place of ["0.250000 1.000000", "0.500000 0.000000", "0.750000 0.250000"])
        expect(dump()).toContain(`/bend/out/touch ff ${place}`);
      expect(dump()).toMatch(/\/bend\/out\/neck fff [\d.]+ [\d.]+ 0\.[5-9]/);
      expect(dump()).toMatch(/\/bend\/out\/sinuosity f 1\.\d+/);
    }
  },
);

test(
  "a tagged object is drawn as a rock that the river goes round, until it is lifted",
  { tags: ["slow"] },
  async () => {
    const show = await launchShow({ settings: STILL });
    const underRock = async (colour) => (await show.picture()).where(colour, [0.485, 0.475, 0.515, 0.525]).length;
    const ring = async () => (await show.picture()).where(cyan, [0.47, 0.45, 0.53, 0.55]).length;
    expect(await underRock(pale)).toBeGreaterThan(100);
    await show.send(frame1("obj", 1, { 5: [0.5, 0.5] }), show.ports["tuio.port"]);
    await expect.poll(() => underRock(pale)).toBe(0);
    expect(await ring()).toBeGreaterThan(40);
    await show.send(frame1("obj", 2, {}), show.ports["tuio.port"]);
    await expect.poll(ring).toBe(0);
    await show.send(frame1("cur", 3, { 6: [0.2, 0.3] }), show.ports["tuio.port"]);
    await expect.poll(async () => (await show.status()).perturbations.tuio).toBe(2);
  },
);

test("a mapping in the settings file, and arrow keys with one button, play the river", async () => {
  const folder = scratchFolder();
  writeFileSync(
    join(folder, "settings.toml"),
    '[[osc.map]]\nfrom = "/1/xy1"\nto = "/bend/perturb"\nrange = [0, 127]\nflip_y = true\n',
  );
  const show = await launchShow({ folder, settings: STILL });
  await show.send(message("/1/xy1", "ii", 100, 100));
  await expect.poll(async () => (await show.picture()).where(pale, [0.7, 0.3, 0.9, 0.47]).length).toBeGreaterThan(20);
  const { keyboard } = show.page("view");
  for (const key of [...Array(20).fill("ArrowLeft"), ...Array(25).fill("ArrowDown"), "Space"])
    await keyboard.press(key);
  await expect.poll(async () => (await show.picture()).where(pale, [0.1, 0.53, 0.3, 0.62]).length).toBeGreaterThan(20);
  expect((await show.status()).perturbations).toMatchObject({ osc: 1, touch: 1 });
});

test("a stranger, an endless packet and too many connections are each dropped with their reason", async () => {
  const show = await launchSmall({ settings: { "tuio.allow": "192.0.2.0/24" } });
  await show.send(frame1("cur", 1, { 1: [0.5, 0.5] }), show.ports["tuio.port"]);
  const endless = await connection(show.ports["osc.port"]);
  endless.write(Buffer.alloc(100_000, 0x2f));
  await new Promise((resolve) => endless.on("close", resolve));
  for (let i = 0; i < 33; i++) await connection(show.ports["osc.port"]);
  await expect
    .poll(async () => (await show.status()).dropped.recent.map(({ reason }) => reason))
    .toEqual(["over 32 connections", "a packet is over 65536 bytes", "the sender is not on the allow-list"]);
});
