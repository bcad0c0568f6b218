import { expect, test } from "vitest";
import { Controller } from "../../../app/input/osc/controller.ts";
import { settingsWith } from "../../support/settings.js";

function commandsFrom(messages, changes) {
  const commands = [];
  const controller = new Controller(settingsWith(changes).osc, (command) => commands.push(command));
  for (const [i, [address, ...args]] of messages.entries()) controller.receive({ address, args }, i);
  controller.tend(1000);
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
])("messages %# become their commands", (messages, commands) => {
  expect(commandsFrom(messages)).toEqual(commands);
});

test("flip_y turns a pad the right way up", () => {
  expect(commandsFrom([["/bend/perturb", 0.5, 0.25]], { "osc.flip_y": true })).toEqual([tap(0.5, 0.75)]);
});

test.each([
  [["/bend/perturb", NaN, 0.5], /x must be a number from 0 to 1, not NaN/],
  [["/bend/perturb", 0.5, 64], /y must be a number from 0 to 1, not 64/],
  [["/bend/perturb", 0.5], /y must be .* not nothing/],
  [["/bend/preset", "noon"], /name must be one of "night"/],
  [["/bend/set/osc/port", 1], /nothing answers/],
  [["/other/bend/new"], /nothing answers/],
])("%j is refused with its reason", (message, reason) => {
  expect(() => commandsFrom([message])).toThrow(reason);
});
