import { expect, test } from "vitest";
import { OscInput } from "#app/control/input/osc/osc-input.ts";
import { settingsWith } from "#support/settings.js";

function commandsFrom(messages, changes) {
  const commands = [];
  const oscInput = new OscInput(settingsWith(changes).osc, (command) => commands.push(command));
  const controller = oscInput.createReceiver({ address: "127.0.0.1", port: 1 });
  for (const [i, [address, ...args]] of messages.entries()) controller.receive({ address, args }, i);
  oscInput.update(1000);
  return commands;
}

const tap = (x, y, strength = 1) => ({ type: "perturb", x, y, strength });

test.each([
  [[["/bend/perturb", 0.5, 0.25]], [tap(0.5, 0.25)]],
  [[["/bend/perturb", 1n, false, "0.5"]], [tap(1, 0, 0.5)]],
  [[["/bend/perturb", 1.02, -0.01]], [tap(1, 0)]],
  [
    [
      ["/bend/x", 0.25],
      ["/bend/y", 0.5],
      ["/bend/y", 0.75],
      ["/bend/x", 1],
    ],
    [tap(0.25, 0.5), tap(1, 0.75)],
  ],
  [
    [
      ["/bend/x", 0.25],
      ["/bend/y", 0.5],
      ["/bend/y", 0.9],
    ],
    [tap(0.25, 0.5), tap(0.25, 0.9)],
  ],
  [
    [
      ["/bend/new", 1],
      ["/bend/new", 0],
    ],
    [{ type: "new" }],
  ],
  [[["/bend/new", "delta"]], [{ type: "new", seed: "delta" }]],
  [[["/bend/new", 42]], [{ type: "new", seed: "42" }]],
  [
    [
      ["/bend/pause", 1],
      ["/bend/pause", false],
    ],
    [
      { type: "pause", paused: true },
      { type: "pause", paused: false },
    ],
  ],
  [[["/bend/preset", "Classic"]], [{ type: "preset", name: "classic" }]],
  [[["/bend/set/show/pace", 2n]], [{ type: "set", name: "show.pace", value: 2 }]],
  [[["/*/pert?rb", 0.5, 0.5]], [tap(0.5, 0.5)]],
  [[["/bend/{flood,replay}"]], [{ type: "flood" }, { type: "replay" }]],
  [[["/bend/set/*/pace", 2]], [{ type: "set", name: "show.pace", value: 2 }]],
  [[["/bend/label/neck", 0]], [{ type: "label", name: "neck", on: false }]],
  [
    [["/bend/finger/tool", "levee"], ["/bend/finger/move", 0.5, 0.25], ["/bend/finger/lift"]],
    [
      { type: "tool", name: "levee" },
      { ...tap(0.5, 0.25), held: true },
      { type: "lift", x: 0.5, y: 0.25 },
    ],
  ],
  [[["/bend/flood", "bang"]], [{ type: "flood" }]],
  [[["/bend/new", Infinity]], [{ type: "new" }]],
])("messages %# become their commands", (messages, commands) => {
  expect(commandsFrom(messages)).toEqual(commands);
});

test.each(["0", "0.0", "OFF", "false"])("the text %j releases a button, and so does nothing", (text) => {
  const releases = [
    ["/bend/new", text],
    ["/bend/flood", text],
    ["/bend/delete-scene", "Mine", 0],
    ["/push", text],
  ];
  expect(commandsFrom(releases, { "osc.map": [{ from: "/push", to: "/bend/preset", send: "lidar" }] })).toEqual([]);
});

test("flip_y turns a pad the right way up", () => {
  expect(commandsFrom([["/bend/perturb", 0.5, 0.25]], { "osc.flip_y": true })).toEqual([tap(0.5, 0.75)]);
});

test.each([
  [["/bend/perturb", NaN, 0.5], /x must be a number from 0 to 1, not NaN/],
  [["/bend/perturb", 0.5, 64], /y must be a number from 0 to 1, not 64/],
  [["/bend/perturb", 0.5], /y must be .* not nothing/],
  [["/bend/preset", "noon"], /name must be one of "night"/],
  [["/bend/set/osc/port", 1], /unknown address/],
  [["/other/bend/new"], /unknown address/],
  [["/bend/new", NaN], /a button's value must be .* not NaN/],
  [["/bend/new", ""], /a button's value/],
  [["/bend/flood", new Uint8Array(4)], /a button's value/],
  [["/bend/delete-scene", "Class", "four"], /put it in quotes/],
  [["/bend/set/venue/credit", "City", "Museum"], /put it in quotes/],
  [["/bend/*"], /matches different commands/],
  [["//*", 1], /matches different commands/],
  [["/bend/set/sound/*", 1], /matches different commands/],
])("%j is refused with its reason", (message, reason) => {
  expect(() => commandsFrom([message])).toThrow(reason);
});

test.each([
  [{ from: "/1/xy1", to: "/bend/perturb", range: [0, 128], flip_y: true }, [["/1/xy1", 32, 32]], [tap(0.25, 0.75)]],
  [
    { FROM: "/xy", To: "/bend/perturb", "swap-xy": true, flip_x: true },
    [["/xy", 0.5, 0.25, 0.5]],
    [tap(0.75, 0.5, 0.5)],
  ],
  [
    { from: "/y", to: "/bend/y", range: [1, -1] },
    [
      ["/bend/x", 0],
      ["/y", 0.5],
    ],
    [tap(0, 0.25)],
  ],
  [
    { from: "/fader", to: "/bend/set/show/pace", range: [0, 100], onto: [1, 3] },
    [["/fader", 25]],
    [{ type: "set", name: "show.pace", value: 1.5 }],
  ],
  [
    { from: "/push", to: "/bend/preset", send: "lidar" },
    [
      ["/push", 127],
      ["/push", 0],
    ],
    [{ type: "preset", name: "lidar" }],
  ],
  [
    { from: "/touch", to: "/bend/finger", range: [0, 128], flip_y: true },
    [["/touch", 3, 32, 32]],
    [{ ...tap(0.25, 0.75), held: true }],
  ],
])("the mapping %j puts a controller's messages in our terms", (mapping, messages, commands) => {
  expect(commandsFrom(messages, { "osc.map": [mapping] })).toEqual(commands);
});

test("a mapping that swaps the axes makes no touch of half a position", () => {
  const changes = { "osc.map": [{ from: "/xy", to: "/bend/perturb", swap_xy: true }] };
  expect(() => commandsFrom([["/xy", NaN, 0.5]], changes)).toThrow("x must be a number");
});

test("halves of a position pair up across ports, as two runs of oscsend send them", () => {
  const commands = [];
  const oscInput = new OscInput(settingsWith().osc, (command) => commands.push(command));
  oscInput.createReceiver({ address: "127.0.0.1", port: 1 }).receive({ address: "/bend/x", args: [0.25] }, 0);
  oscInput.createReceiver({ address: "127.0.0.2", port: 2 }).receive({ address: "/bend/y", args: [1] }, 1);
  oscInput.createReceiver({ address: "127.0.0.1", port: 3 }).receive({ address: "/bend/y", args: [0.5] }, 900);
  expect(commands).toEqual([tap(0.25, 0.5)]);
});
