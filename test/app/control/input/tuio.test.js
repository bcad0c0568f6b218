import fc from "fast-check";
import { expect, test } from "vitest";
import { PacketLimiter } from "#app/control/input/packet-limiter.ts";
import { TrafficLog } from "#app/control/input/traffic-log.ts";
import { toPicturePosition } from "#app/control/input/tuio/tracker.ts";
import { TuioTrackers } from "#app/control/input/tuio/tuio-trackers.ts";
import { bundle, message } from "#support/osc.js";
import { settingsWith } from "#support/settings.js";
import { frame1, frame2 } from "#support/tuio.js";

function rig(trackers = []) {
  const commands = [];
  const traffic = new TrafficLog(() => {});
  const table = new TuioTrackers(settingsWith({ "tuio.trackers": trackers }).tuio.trackers, (command) =>
    commands.push(command),
  );
  const limiter = new PacketLimiter([], traffic, (from) => table.createReceiver(from, 3333));
  let now = 0;
  const brief = ({ type, x, y, rocks }) =>
    rocks ? `rocks ${rocks.map((rock) => `${rock.x},${rock.y}`).join(" ")}`.trim() : `${type} ${x},${y}`;
  const wait = (ms) => {
    table.update((now += ms));
    return commands.splice(0).map(brief);
  };
  /** What the show is told because of a packet. */
  const send = (packet, port = 1, address = "10.0.0.1") => {
    limiter.onPacket(packet, { address, port }, now);
    return wait(60);
  };
  return { table, send, wait, reasons: () => traffic.dropped.toJSON().recent.map(({ reason }) => reason) };
}

const [A, B, C] = [
  [0.25, 0.5],
  [0.5, 0.25],
  [0.75, 0.75],
];

test.each(["cur", "blb"])("a 2D%s lands, drags and lifts", (profile) => {
  const { send } = rig();
  expect(send(frame1(profile, 1, { 7: A }))).toEqual(["perturb 0.25,0.5"]);
  expect(send(frame1(profile, 2, { 7: B }))).toEqual(["drag 0.5,0.25"]);
  expect(send(frame1(profile, 3, {}))).toEqual(["lift 0.5,0.25"]);
  expect(send(frame1(profile, 4, { 7: B }))).toEqual(["perturb 0.5,0.25"]);
});

test("a split frame applies whole, a repeated one once, and a late one not at all", () => {
  const { send, reasons } = rig();
  expect(send(frame1("cur", 500, { 1: A }, { alive: [1, 2] }))).toEqual(["perturb 0.25,0.5"]);
  expect(send(frame1("cur", 500, { 2: B }, { alive: [1, 2] }))).toEqual(["perturb 0.5,0.25"]);
  expect(send(frame1("cur", 500, { 2: B }, { alive: [1, 2] }))).toEqual([]);
  expect(send(frame1("cur", -1, { 1: A, 2: B }))).toEqual([]);
  expect(send(frame1("cur", 400, { 3: C }))).toEqual([]);
  expect(reasons()).toEqual(["a TUIO frame came late"]);
  expect(send(frame1("cur", 501, { 1: C }, { alive: [1, 2] }))).toEqual(["drag 0.75,0.75"]);
});

test("a tracker that restarts is followed, whether its numbers fall far or it was silent a moment", () => {
  const { send, wait } = rig();
  send(frame1("cur", 5000, { 1: A }));
  expect(send(frame1("cur", 40, { 1: B }))).toEqual(["lift 0.25,0.5", "perturb 0.5,0.25"]);
  wait(1500);
  expect(send(frame1("cur", 1, { 2: C }))).toEqual(["lift 0.5,0.25", "perturb 0.75,0.75"]);
});

test("when a tracker dies its fingers lift in seconds and its rocks in minutes; a later move revives a finger", () => {
  const { send, wait } = rig();
  send(frame1("cur", 1, { 1: A }));
  expect(send(frame1("obj", 1, { 2: C }))).toEqual(["rocks 0.75,0.75"]);
  wait(4000);
  expect(send(frame1("cur", 2, { 1: B }))).toEqual(["drag 0.5,0.25"]);
  expect(wait(60_000)).toEqual(["lift 0.5,0.25"]);
  expect(send(frame1("cur", 3, { 1: A }))).toEqual(["perturb 0.25,0.5"]);
  expect(wait(300_000).toSorted()).toEqual(["lift 0.25,0.5", "rocks"]);
});

test("when the ports close, each finger and rock is lifted", () => {
  const { table, send, wait } = rig();
  send(frame1("cur", 1, { 1: A }));
  table.liftAll(100);
  expect(wait(0)).toEqual(["lift 0.25,0.5", "rocks"]);
});

test("a tracker that comes back on a new port takes its old rocks away", () => {
  const { send, wait } = rig();
  send(frame1("obj", 900, { 2: C }), 1);
  wait(20_000);
  expect(send(frame1("obj", 1, { 0: A }), 2)).toEqual(["rocks 0.25,0.5"]);
});

test("two trackers with the same ids each have their own part of the picture", () => {
  const { send, reasons } = rig([
    { source: "West", area: [0, 0, 0.5, 1] },
    { sender: "10.0.0.2", area: [0.5, 0, 1, 1], swap_xy: true, flip_y: true },
  ]);
  expect(send(frame1("cur", 50, { 1: A }, { source: "west@10.0.0.1" }))).toEqual(["perturb 0.125,0.5"]);
  expect(send(frame1("cur", 9, { 1: A }), 1, "10.0.0.2")).toEqual(["perturb 0.75,0.75"]);
  expect(send(frame1("cur", 10, {}), 1, "10.0.0.2")).toEqual(["lift 0.75,0.75"]);
  expect(send(frame1("cur", 51, { 1: B }, { source: "west@10.0.0.1" }))).toEqual(["drag 0.25,0.25"]);
  expect(send(frame1("cur", 1, { 1: A }, { source: "east" }), 2)).toEqual([]);
  expect(reasons()[0]).toMatch(/no entry in tuio.trackers matches the source "east"/);
});

test("TUIO 2 commits a split frame at its end, and a token's outline is not a finger", () => {
  const { send } = rig();
  expect(
    send(
      frame2(1, [
        ["ptr", 1, ...A],
        ["tok", 2, ...B],
      ]),
    ),
  ).toEqual([]);
  expect(
    send(
      frame2(
        1,
        [
          ["bnd", 2, ...B],
          ["bnd", 3, ...C],
        ],
        [1, 2, 3],
      ),
    ),
  ).toEqual(["perturb 0.25,0.5", "perturb 0.75,0.75", "rocks 0.5,0.25"]);
  expect(send(frame2(2, [["bnd", 2, ...A]], [2]))).toEqual(["lift 0.25,0.5", "lift 0.75,0.75"]);
  expect(send(frame2(1, [], []))).toEqual([]);
  expect(send(frame2(3, [], []))).toEqual(["rocks"]);
});

test("four corners undo any camera's perspective, mirrored or not", () => {
  const tilt = fc.double({ min: -0.2, max: 0.2, noNaN: true });
  const unit = fc.double({ min: 0, max: 1, noNaN: true });
  const property = fc.property(tilt, tilt, tilt, fc.boolean(), unit, unit, (g, h, shear, mirrored, x, y) => {
    const seen = ([u, v]) => [
      (0.1 + 0.7 * (mirrored ? 1 - u : u) + shear * v) / (1 + g * u + h * v),
      (0.2 + 0.6 * v) / (1 + g * u + h * v),
    ];
    const corners = [
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ].map(seen);
    const [settings] = settingsWith({ "tuio.trackers": [{ corners }] }).tuio.trackers;
    expect(toPicturePosition(settings, seen([x, y]))).toEqual({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });
    expect(toPicturePosition(settings, seen([1.1, y]))).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
});

test("a TUIO 2 pointer touches only while its pressure is not negative", () => {
  const { send } = rig();
  const pointer = (number, pressure) =>
    bundle(
      message("/tuio2/frm", "itis", number, 1, 0, "table"),
      message("/tuio2/ptr", "iiiffffff", 7, 0, 0, ...A, 0, 0, 0.01, pressure),
      message("/tuio2/bnd", "iffffff", 7, ...A, 0, 0.1, 0.1, 0.01),
      message("/tuio2/alv", "i", 7),
    );
  expect([-1, 0, -0.5].map((pressure, i) => send(pointer(i + 1, pressure)))).toEqual([
    [],
    ["perturb 0.25,0.5"],
    ["lift 0.25,0.5"],
  ]);
});
