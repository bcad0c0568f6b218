import fc from "fast-check";
import { expect, test } from "vitest";
import { Deframer, frameWithLength, frameWithSlip } from "#app/control/input/osc/framing.ts";

const bytes = fc.array(fc.constantFrom(0, 1, 0x2f, 0xc0, 0xdb, 0xdc, 0xdd), { minLength: 1, maxLength: 40 });

test.each([
  ["a length", frameWithLength],
  ["SLIP", frameWithSlip],
])("packets framed with %s come out whole, however the stream is cut", (_, frame) => {
  const property = fc.property(fc.array(bytes), fc.integer({ min: 1, max: 50 }), (packets, size) => {
    const found = [];
    const deframer = new Deframer((packet) => found.push([...packet]));
    const stream = Buffer.concat(packets.map((packet) => frame(Buffer.from(packet))));
    for (let at = 0; at < stream.length; at += size) deframer.push(stream.subarray(at, at + size));
    expect(found).toEqual(packets);
  });
  fc.assert(property, { seed: 1 });
});

test("SLIP is as RFC 1055 has it, with or without the leading END", () => {
  expect([...frameWithSlip(Buffer.from([1, 0xc0, 0xdb]))]).toEqual([0xc0, 1, 0xdb, 0xdc, 0xdb, 0xdd, 0xc0]);
  const found = [];
  new Deframer((packet) => found.push(String(packet))).push(Buffer.from("/a\xc0/b\xc0", "latin1"));
  expect(found).toEqual(["/a", "/b"]);
});

test.each([Buffer.from([0, 1, 0, 4]), Buffer.alloc(70_000, 0x2f)])(
  "a packet past the limit is refused before it is held",
  (stream) => {
    expect(() => new Deframer(() => {}).push(stream)).toThrow(/over 65536 bytes/);
  },
);
