import { expect, test } from "vitest";
import { readPacket, writeMessage } from "#app/control/input/osc/packet.ts";
import { UserError } from "#config/user-error.ts";
import { bundle, int, message, string } from "#support/osc.js";

const TAP = message("/a", "ff", 0.5, 0.25);
const READ = { address: "/a", args: [0.5, 0.25] };
const nested = (depth) => (depth === 0 ? TAP : bundle(nested(depth - 1)));

test.each([
  ["numbers of every width", message("/n", "ifdh", -3, 0.5, 0.1, 7), [{ address: "/n", args: [-3, 0.5, 0.1, 7n] }]],
  ["tags with no bytes", message("/t", "TFNI"), [{ address: "/t", args: [true, false, null, Infinity] }]],
  ["text beyond ASCII", message("/s", "ssi", "Ríó 河", "", 4), [{ address: "/s", args: ["Ríó 河", "", 4] }]],
  [
    "a blob",
    message("/b", "bi", Buffer.of(1, 2, 3, 4, 5), 9),
    [{ address: "/b", args: [Uint8Array.of(1, 2, 3, 4, 5), 9] }],
  ],
  ["no type tags", string("/old"), [{ address: "/old", args: [] }]],
  ["an empty bundle", bundle(), []],
  ["nested bundles", bundle(TAP, nested(7)), [READ, READ]],
  ["a bundle dated next century", Buffer.concat([string("#bundle"), int(-1), int(0), int(TAP.length), TAP]), [READ]],
  ["an optional tag beside a sound message", bundle(message("/c", "r", 1), TAP), [expect.any(UserError), READ]],
])("%s is read", (_, packet, messages) => {
  expect(readPacket(packet)).toEqual(messages);
});

test.each([
  ["nothing", Buffer.alloc(0)],
  ["plain text", Buffer.from("/bend/x 0.5\n")],
  ["no leading slash", message("a")],
  ["a cut message", TAP.subarray(0, -1)],
  ["a missing number", TAP.subarray(0, -4)],
  ["a string with no end", Buffer.concat([string("/a"), string(",s"), Buffer.from("text")])],
  ["a missing string", Buffer.concat([string("/a"), string(",s")])],
  ["tags with no comma", Buffer.concat([string("/a"), string("i"), int(1)])],
  ["a blob of negative size", Buffer.concat([string("/a"), string(",b"), int(-4)])],
  ["a blob longer than the packet", Buffer.concat([string("/a"), string(",b"), int(2 ** 31 - 1), int(0)])],
  ["half a timetag", bundle().subarray(0, 12)],
  ["a part of size 0", bundle(Buffer.alloc(0), TAP)],
  ["a part longer than its bundle", Buffer.concat([bundle(TAP), int(400), TAP])],
  ["bundles nested 9 deep", nested(9)],
  ["SLIP framing", Buffer.concat([Buffer.of(0xc0, 0xc0), TAP, Buffer.of(0xc0, 0xc0)])],
  ["an address of 300 bytes", message(`/${"a".repeat(300)}`)],
])("%s is refused whole", (_, packet) => {
  expect(readPacket(packet)).toEqual([expect.any(UserError)]);
});

test("text is sent as UTF-8, and the arguments after it stay in place", () => {
  const name = "Ciénaga 一関";
  expect(Buffer.from(writeMessage("/town", [name, 0.5, true]))).toEqual(message("/town", "sfT", name, 0.5));
});
