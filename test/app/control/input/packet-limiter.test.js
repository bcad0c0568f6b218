import { expect, test } from "vitest";
import { PacketLimiter } from "#app/control/input/packet-limiter.ts";
import { TrafficLog } from "#app/control/input/traffic-log.ts";
import { mutate } from "#support/mutations.js";
import { message } from "#support/osc.js";

function rig(allow = []) {
  const [heard, lines] = [[], []];
  const traffic = new TrafficLog((line) => lines.push(line));
  const limiter = new PacketLimiter(allow, traffic, (from) => ({ receive: () => heard.push(from) }));
  const send = (address, port, now, packet = message("/bend/new")) => limiter.onPacket(packet, { address, port }, now);
  return { heard, lines, send, dropped: () => traffic.dropped.toJSON() };
}

test("only senders on the allow-list are heard", () => {
  const { heard, send, dropped } = rig(["10.0.0.0/24", "192.0.2.7", "::1"]);
  for (const address of ["10.0.0.9", "::ffff:10.0.0.9", "192.0.2.7", "::1", "10.0.1.9", "192.0.2.8"])
    send(address, 1, 0);
  expect(heard.length).toBe(4);
  expect(dropped().recent.map(({ sender }) => sender)).toEqual(["192.0.2.8", "10.0.1.9"]);
});

test("a flood drowns only its own sender, and takes one line of the log", () => {
  const { heard, lines, send, dropped } = rig();
  for (let i = 0; i < 40_000; i++) send("10.0.0.1", i % 1000 === 0 ? 2 : 1, i / 20);
  expect(heard.filter(({ port }) => port === 2).length).toBe(40);
  expect(heard.length).toBeLessThan(12_100);
  expect(dropped().recent).toEqual([
    { sender: "10.0.0.1", reason: "over 4000 messages a second", count: 40_000 - heard.length },
  ]);
  expect(lines.length).toBe(1);
});

test.each([
  [4000, 4000],
  [7000, 3000],
  [10_000, 2000],
  [20_000, 0],
])("of %i messages a second, %i are read, and all again a second after they stop", (rate, read) => {
  const { heard, send } = rig();
  const packet = message("/bend/new");
  const readIn = (second, count) => {
    const before = heard.length;
    // In bursts, as a socket gives them.
    for (let i = 0; i < count; i++) send("10.0.0.1", 1, 1000 * second + 4 * Math.floor((250 * i) / count), packet);
    return heard.length - before;
  };
  for (let second = 0; second < 5; second++) readIn(second, rate);
  expect(readIn(5, rate)).toBeCloseTo(read, -1);
  expect(readIn(7, 120)).toBe(120);
});

test("a flood from ever new ports does not push out a sender that is in use", () => {
  const { heard, lines, send } = rig();
  for (let i = 0; i < 20_000; i++) send(i % 20 === 0 ? "10.0.0.2" : `10.1.${i % 250}.1`, i % 20 === 0 ? 1 : i, i / 2);
  expect(heard.filter(({ address }) => address === "10.0.0.2").length).toBe(1000);
  expect(lines.length).toBeLessThan(15);
});

test("damaged packets never throw, never make a bad command, and never grow what is kept", { tags: ["slow"] }, () => {
  const { commands, dropped } = mutate(20_000);
  expect(Math.min(commands, dropped)).toBeGreaterThan(2000);
});
