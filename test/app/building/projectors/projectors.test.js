import { createHash } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { md5Digest, PjlinkConnection, sha256Digest } from "#app/building/projectors/pjlink.ts";
import { startProjectors } from "#app/building/projectors/projectors.ts";
import { RemoteOverride } from "#app/wall/schedule/remote-override.ts";
import { loadSettings } from "#app/data/settings/load.ts";
import { MINUTE_MS } from "#app/system/time/clock.ts";
import { exampleSettings } from "#config/reference.ts";
import { SettingsStore } from "#config/settings-store.ts";
import { withoutSecrets } from "#config/settings.ts";
import { FakeClock } from "#support/fake-clock.js";
import { scratchFolder } from "#support/folders.js";
import { servicesWith } from "#support/services.js";
import { settingsWith } from "#support/settings.js";

const [NONCE, LONG_NONCE] = ["498e4a67", "3db25e10f69c47a85adb24cf361897e0"];
const hash = (name, text) => createHash(name).update(text).digest("hex");

async function serve(onConnection) {
  const server = createServer((socket) => onConnection(socket.on("error", () => {}))).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close());
  return server.address().port;
}

function expectedProof({ password, check }, proof) {
  if (check === "md5") return hash("md5", NONCE + password);
  const own = proof.slice(0, 32);
  const mixed = (BigInt(`0x${own}`) ^ BigInt(`0x${LONG_NONCE}`)).toString(16).padStart(32, "0");
  return own + hash("sha256", mixed + password);
}

/** A projector whose answers a test can change. `commands` lists what it was told to do. */
async function fakeProjector(options) {
  const projector = { POWR: "0", LAMP: "1200 0 35 0", ERST: "000000", commands: [], obeys: true, ...options };
  projector.port = await serve((socket) => {
    let trusted = !projector.password;
    socket.write(trusted ? "PJLINK 0\r" : `PJLINK 1 ${NONCE}\r`);
    createInterface(socket)
      .on("error", () => {})
      .on("line", (line) => {
        if (socket.writableEnded) return undefined;
        if (line === "PJLINK 2" && projector.check === "sha256") return socket.write(`PJLINK 2 ${LONG_NONCE}\r`);
        const [, proof, name, value] = /^(\w*)%1(\w{4}) (.)$/.exec(line) ?? [];
        trusted ||= proof !== undefined && proof === expectedProof(projector, proof);
        if (!trusted) return socket.end("PJLINK ERRA\r");
        if (value !== "?") projector.commands.push(value);
        if (value !== "?" && projector.obeys) projector.POWR = value === "1" ? "3" : "2";
        socket.write(`%1${name}=${value === "?" ? projector[name] : "OK"}\r`);
        if (projector.closesAfterEach) socket.end();
      });
  });
  return projector;
}

function control({ port }, time, password = "") {
  const clock = new FakeClock(Date.parse(`2027-03-22T${time}Z`));
  const services = servicesWith(clock);
  const entry = { host: "127.0.0.1", port, password };
  const settings = new SettingsStore(
    settingsWith({ "hours.daily": "10:00-18:00", "hours.time_zone": "UTC", projectors: [entry] }),
  );
  const states = startProjectors(
    { ...services, settings },
    new RemoteOverride({ ...services, settings }, scratchFolder()),
  );
  // Between checks, its only timer is a short wait. During one, it is the deadline for an answer.
  const isIdle = () => [...clock.timers].some(({ ms }) => ms !== 4000) || services.problems.all.length > 0;
  const settle = () => vi.waitUntil(isIdle, { timeout: 20_000, interval: 2 });
  async function after(minutes) {
    await settle();
    await clock.advance(minutes * MINUTE_MS);
    await settle();
  }
  return { ...services, settings, after, state: () => states()[0] };
}

test("the proofs of a password are those of the standard's examples", () => {
  expect(md5Digest(NONCE, "JBMIAProjectorLink")).toBe("5d8409bc1c3fa39749434aa3a5c38682");
  const own = "c14b279e603d8a5f17e849ba360f2dc5";
  expect(sha256Digest(Buffer.from(LONG_NONCE, "hex"), Buffer.from(own, "hex"), "JBMIAProjectorLink")).toBe(
    `${own}70ab129eac6924d4c129c9c4fcf45be42e1e776325a66db67e5b6eee50f2a692`,
  );
});

test("a projector is warm by opening, is corrected during the day, and goes off at closing", async () => {
  const projector = await fakeProjector();
  const { after, state, problems } = control(projector, "09:53:30");
  await after(1);
  expect(projector.commands).toEqual([]);
  expect(state()).toMatchObject({ power: "off", lamp_hours: [1200, 35], errors: [] });
  await after(1);
  await after(1);
  expect([projector.commands, state().power]).toEqual([["1"], "warming"]);
  for (const power of ["1", "2", "0"]) {
    projector.POWR = power;
    await after(1);
  }
  expect(projector.commands).toEqual(["1", "1"]);
  projector.POWR = "1";
  await after(8 * 60 + 1);
  expect([projector.commands, problems.all]).toEqual([["1", "1", "0"], []]);
});

test("a projector that answers ERR3 in standby is no problem at night, keeps its lamp hours, and is switched on", async () => {
  const projector = await fakeProjector();
  const { after, state, problems } = control(projector, "09:00:00");
  await after(1);
  Object.assign(projector, { POWR: "ERR3", LAMP: "ERR3" });
  await after(10);
  await after(10);
  expect([projector.commands, problems.all, state().lamp_hours]).toEqual([[], [], [1200, 35]]);
  await after(40);
  expect(projector.commands).toEqual(["1"]);
});

test.each(["", "SECRET"])(
  "a projector that closes after each reply is switched and read, with the password %j",
  async (password) => {
    const projector = await fakeProjector({ closesAfterEach: true, check: "md5", password, ERST: "000010" });
    const { after, state } = control(projector, "12:00:00", password);
    await after(0);
    expect(projector.commands).toEqual(["1"]);
    expect(state()).toMatchObject({ lamp_hours: [1200, 35], errors: ["filter warning"] });
  },
);

test("errors, and a projector that will not switch, are problems until they end", async () => {
  const projector = await fakeProjector({ obeys: false, ERST: "020010", LAMP: "ERR1" });
  const { after, state, problems, settings } = control(projector, "12:00:00");
  await after(6);
  expect(state().lamp_hours).toEqual([]);
  await expect
    .poll(() => problems.all, { timeout: 20_000 })
    .toEqual([
      expect.stringContaining("reports: lamp error, filter warning"),
      expect.stringContaining("not switch on"),
    ]);
  settings.apply([["projectors", []]]);
  expect(problems.all).toEqual([]);
});

test.each([
  ["md5", "SECRET", undefined],
  ["sha256", "SECRET", undefined],
  ["md5", "WRONG", "it refused the password"],
  ["sha256", "", "it needs a password"],
])("a projector that checks by %s is given %j", async (check, password, reason) => {
  const projector = await fakeProjector({ check, password: "SECRET" });
  const { after, problems, logLines } = control(projector, "12:00:00", password);
  await after(1);
  const reasonGiven = () => /controlled: (.*?)\./.exec(problems.all.join())?.[1];
  await expect
    .poll(() => [projector.commands, reasonGiven()], { timeout: 20_000 })
    .toEqual([reason ? [] : ["1"], reason]);
  expect(logLines.join()).not.toMatch(/SECRET|WRONG/);
});

test("silence, and any other bytes, end in an error", async () => {
  let bytes;
  const address = { host: "127.0.0.1", port: await serve((socket) => bytes && socket.end(bytes)), password: "" };
  const clock = new FakeClock(0);
  const ask = () => new PjlinkConnection(clock, address, "md5").send("POWR", "?").catch((error) => error);
  const silent = ask();
  await clock.run(6);
  expect((await silent).message).toBe("it did not answer");
  const property = fc.asyncProperty(
    fc.constantFrom("", "PJLINK 0\r"),
    fc.uint8Array({ size: "large" }),
    async (a, b) => {
      bytes = Buffer.concat([Buffer.from(a), b]);
      expect(await ask()).toBeInstanceOf(Error);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("[[projectors]] can follow the example file, a mistake is placed, and no password is shown", () => {
  const dataDir = scratchFolder();
  const table = (host) => `[[projectors]]\nhost = "${host}"\npassword = "SECRET"\n`;
  writeFileSync(join(dataDir, "settings.toml"), exampleSettings() + table("10.0.0.21") + table("http://x"));
  const { settings, errors } = loadSettings({ dataDir });
  expect(settings.projectors).toEqual([{ host: "10.0.0.21", port: 4352, password: "SECRET", warm_up_minutes: 5 }]);
  expect(errors).toEqual([expect.stringMatching(/toml:\d+: projectors.host must be a name or an address/)]);
  expect(JSON.stringify(withoutSecrets(settings))).not.toContain("SECRET");
});
