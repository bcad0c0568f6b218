import { expect, test } from "vitest";
import { SettingsStore } from "#config/settings-store.ts";
import { Random } from "#core/basics/random.ts";
import { CommandRouter } from "#core/input/command-router.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { Show } from "#core/show/show.ts";
import { takeReport } from "#core/show/take-report.ts";
import { settingsWith } from "#support/settings.js";

test.each(["1", "2"])(
  "seed %s is the river of `simulate`, however unevenly and late the two processes talk",
  { tags: ["slow"] },
  (seed) => {
    const settings = settingsWith({
      "show.seed": seed,
      "show.pace": 3,
      "show.loop_minutes": 1,
      "show.replay_minutes": 0.6,
    });
    const random = new Random(seed, "delays");
    const show = new Show(settings);
    const [toMain, toSimulator] = [[], []];
    const late = (queue) => (message) => queue.push({ message, at: show.tick + random.between(0, 20) });
    const deliver = (queue, receive) => {
      while (queue[0]?.at <= show.tick) receive(queue.shift().message);
    };
    const router = new CommandRouter({
      settings: new SettingsStore(settings),
      forward: late(toSimulator),
      idleTicksAhead: 60,
    });
    router.startIdlePolicy(seed);
    const simulation = new InProcessShow(settings);
    const shown = new Set();
    while (show.tick < 60 * 150) {
      for (let due = random.between(0, 6); due > 0; due--) {
        show.step();
        show.applyIdleCommands();
        simulation.step();
      }
      late(toMain)(takeReport(show));
      deliver(toMain, (report) => router.onReport(report));
      deliver(toSimulator, (command) => show.apply(command));
      expect([show.tick, show.river.travel, show.replay.state]).toEqual([
        show.tick,
        simulation.show.river.travel,
        simulation.show.replay.state,
      ]);
      shown.add(show.replay.running ? "replay" : show.landscape.riverStartTick);
    }
    expect(show.river.centerline).toEqual(simulation.show.river.centerline);
    expect([shown.has("replay"), shown.size >= 4]).toEqual([true, true]);
  },
);
