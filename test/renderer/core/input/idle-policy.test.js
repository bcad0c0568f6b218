import fc from "fast-check";
import { expect, test } from "vitest";
import { IdlePolicy } from "#core/input/idle-policy.ts";
import { settingsWith } from "#support/settings.js";

function commandsOver(ticks, { seed = "a", every = 1, touchAt = () => false, changes, from = 0, cutoffsAt = [] } = {}) {
  const [policy, settings] = [IdlePolicy.start(seed), settingsWith(changes)];
  const commands = [];
  for (let tick = from + every; tick <= from + ticks; tick += every) {
    const report = {
      tick,
      riverStartTick: 0,
      awaitingFirstCutoff: from === 0,
      events: cutoffsAt.includes(tick) ? [{ type: "cutoff", tick }] : [],
    };
    commands.push(
      ...policy.plan(report, settings, 0).commands.map(({ command, tick: due }) => ({ ...command, tick: due })),
    );
    if (touchAt(tick)) policy.onTouch();
  }
  return commands;
}

const isSeed = ({ amplitude }) => Math.abs(amplitude) >= 0.01;

test("after 2.5 s untouched come 3 to 5 seeds, 0.01 to 0.03 high and 10 to 30 points wide", () => {
  const property = fc.property(fc.string(), (seed) => {
    const commands = commandsOver(600, { seed });
    expect(commands[0].tick).toBe(150);
    expect([3, 4, 5]).toContain(commands.filter(isSeed).length);
    for (const { amplitude, spread } of commands)
      expect([Math.abs(amplitude) <= 0.03, Math.abs(spread - 20) <= 10]).toEqual([true, true]);
  });
  fc.assert(property, { seed: 3, numRuns: 50 });
});

test("then small nudges come on 1% of ticks", () => {
  expect(commandsOver(30_000).filter((command) => !isSeed(command)).length / 30_000).toBeCloseTo(0.01, 2.5);
});

test("it is quiet while someone plays, and takes over when they leave", () => {
  const commands = commandsOver(6000, { touchAt: (tick) => tick % 240 === 60 && tick < 3000 });
  expect(commands[0].tick).toBe(2940 + 360);
});

test("a river resumed part-way is not seeded again", () => {
  expect(commandsOver(600, { from: 90_000 }).filter(isSeed)).toEqual([]);
});

test("what it asks for does not depend on how often it hears", () => {
  expect(commandsOver(3000, { every: 30 })).toEqual(commandsOver(3000));
});

test.each([
  ["new", "show.loop_minutes"],
  ["replay", "show.replay_minutes"],
])("%s comes after %s untouched, 3 s after the next cutoff or else a minute late, and never at 0", (type, setting) => {
  const ticksOf = (minutes, cutoffsAt, touches = [1000]) =>
    commandsOver(8200, { changes: { [setting]: minutes }, cutoffsAt, touchAt: (tick) => touches.includes(tick) })
      .filter((command) => command.type === type)
      .map(({ tick }) => tick);
  expect(ticksOf(1, [2000, 5000])).toEqual([5180]);
  expect(ticksOf(1, [2000])).toEqual([8200]);
  expect(ticksOf(1, [2000, 5000], [1000, 5100])).toEqual([]);
  expect(ticksOf(0, [2000, 5000])).toEqual([]);
});
