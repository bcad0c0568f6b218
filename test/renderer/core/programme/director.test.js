import { expect, test } from "vitest";
import { programmeSchema } from "#config/programme.ts";
import { OSC_ROUTES } from "#core/commands/routes.ts";
import { tokensOf } from "#core/commands/script-line.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { narrowestNeck } from "#core/show/take-report.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { FINGER, SENDER } from "#support/actors.js";
import { coursesAroundCutoff, realRiverSettings } from "#support/made-river.js";
import { settingsWith } from "#support/settings.js";

const HOUR = 3_600_000;

function begin(changes, programmes) {
  const settings = settingsWith({
    "show.programme": programmes ? "own.toml" : "film",
    "hours.time_zone": "UTC",
    ...changes,
  });
  const show = { ...settings.show, programmes: (programmes ?? []).map((one) => programmeSchema.parse(one)) };
  const player = new InProcessShow({ ...settings, show });
  return {
    player,
    show: player.show,
    /** Returns the events of that time. */
    run: (seconds, clockTime) => Array.from({ length: 60 * seconds }, () => player.step(clockTime).events).flat(),
    send: (line) => {
      const [address, ...args] = tokensOf(line);
      return player.router.submit(OSC_ROUTES.get(address).read(args), SENDER);
    },
  };
}
const namesOf = (events, type) => events.filter((event) => event.type === type).map(({ name, id }) => name ?? id);

test("cues run at their times, after one another, again and again, and in each pass", () => {
  const cue = [
    { name: "a", at: 1, do: "/bend/quiet 1" },
    { name: "b", after: "a", at: 2, every: 3, do: "/bend/quiet 1" },
    { name: "c", at: "-0:01", do: "/bend/quiet 1" },
    { name: "spare", do: "/bend/quiet 1" },
  ];
  const { run, send } = begin({}, [{ length: 8, cue }]);
  const times = run(10).filter(({ type }) => type === "cue");
  expect(times.map(({ name, tick }) => name + Math.round(tick / 60))).toEqual(["a1", "b3", "b6", "c7", "a9"]);
  send("/bend/cue Spare");
  expect(namesOf(run(0.5), "cue")).toEqual(["spare"]);
});

test("a ramp moves in every tick, leaves the venue's settings alone, and ends with its hours", () => {
  const cue = [{ at: 0, over: 4, do: "/bend/set/look/sun 20" }];
  const { show, run } = begin({}, [{ hours: "18:00-23:00", cue }]);
  run(2, 12 * HOUR);
  expect(show.settings.look.sun).toBe(12);
  const suns = Array.from({ length: 300 }, () => run(1 / 60, 19 * HOUR) && show.settings.look.sun);
  expect(new Set(suns).size).toBe(241);
  expect([suns.at(-1), show.ownSettings.look.sun]).toEqual([20, 12]);
  run(2, 23 * HOUR);
  expect(show.settings.look.sun).toBe(12);
});

test("the film keeps a look that the venue has chosen, and does not speak of another", () => {
  const { show, run, send } = begin({ "show.preset": "survey" });
  run(10);
  send("/bend/cue lidar");
  expect(namesOf(run(12), "caption").filter((name) => name.startsWith("lidar"))).toEqual([]);
  expect(show.settings.show.preset).toBe("survey");
});

test("a touch in the dark brings back the river at once, and the film goes on 30 s after it", () => {
  const { player, show, run, send } = begin();
  run(5);
  send("/bend/cue end");
  run(40);
  expect(takeSnapshot(show).brightness).toBe(0);
  player.router.submit({ type: "perturb", x: 0.5, y: 0.4, strength: 1 }, FINGER);
  expect(namesOf(run(0.5), "touch")).toHaveLength(1);
  expect([takeSnapshot(show).brightness, show.overrides.speed]).toEqual([1, 1]);
  const waiting = run(29);
  expect([namesOf(waiting, "cue"), namesOf(waiting, "river")]).toEqual([[], []]);
  expect(namesOf(run(2), "cue")).toEqual(["end"]);
});

test("a restart in the middle of a search for a neck changes nothing that follows", { tags: ["slow"] }, () => {
  const { show, run, send } = begin({ "idle.enabled": false });
  run(45);
  send("/bend/cue neck");
  run(1);
  expect(show.shots.state.search).toBeDefined();
  const from = { tick: show.tick, checkpoint: show.save(), history: structuredClone(show.history), time: 0 };
  const resumed = new InProcessShow(show.ownSettings, 16 / 9, from);
  run(10);
  for (let tick = 0; tick < 600; tick++) resumed.step();
  expect(show.shots.state.foreseen).toBeDefined();
  expect(resumed.show.save()).toEqual(show.save());
});

test(
  "under /bend/manual the show does nothing by itself, and does what it is told",
  { tags: ["slow"] },
  () => {
    const { show, run, send } = begin({
      "show.loop_minutes": 0.5,
      "show.replay_minutes": 0.3,
      "river.flood_minutes": 0.5,
    });
    send("/bend/manual 1");
    expect([...new Set(run(100).map(({ type }) => type))]).toEqual(["cutoff"]);

    send("/bend/speed 0");
    const { years } = takeSnapshot(show);
    run(1);
    expect([takeSnapshot(show).years, show.isInLesson]).toEqual([years, false]);
    send("/bend/cut");
    expect(namesOf(run(0.25), "cutoff")).toHaveLength(1);
    send("/bend/say ghost");
    expect(namesOf(run(0.25), "caption")).toEqual(["ghost"]);

    send("/bend/hold-flood 1");
    send("/bend/flood-of 100");
    const phases = (seconds) => run(seconds).flatMap(({ phase }) => phase ?? []);
    expect(phases(35)).toEqual(["rising", "crest"]);
    send("/bend/hold-flood 0");
    expect(phases(25)).toEqual(["falling", "over"]);
  },
  60_000,
);

test("a fader that is thrown from end to end is smooth, and cannot flash", () => {
  const { show, run, send } = begin({ "show.programme": "none" });
  const levels = Array.from({ length: 120 }, (_, tick) => {
    if (tick % 4 === 0) send(`/bend/brightness ${(tick / 4) % 2}`);
    run(1 / 60);
    return takeSnapshot(show).brightness;
  });
  expect(Math.min(...levels)).toBeLessThan(0.7);
  expect(Math.max(...levels.slice(1).map((level, i) => Math.abs(level - levels[i])))).toBeLessThanOrEqual(0.051);
  const turns = levels.filter((level, i) => (level - levels[i - 1]) * (levels[i + 1] - level) < 0);
  expect(turns.length).toBeLessThanOrEqual(12);
});

test.each([
  ["/bend/set/night/river 1 0.4 0", ({ night }) => night.river, "#ff6600"],
  ["/bend/preset 1", ({ show }) => show.preset, "survey"],
  ["/bend/set/show/captions OFF", ({ show }) => show.captions, false],
])("%s is understood", (line, valueOf, value) => {
  const { show, run, send } = begin();
  send(line);
  run(1);
  expect(valueOf(show.settings)).toBe(value);
});

test(
  "a wall that cannot be touched never invites a touch",
  { tags: ["slow"] },
  () => {
    const { player, show } = begin({ "show.programme": "none", "show.touchable": false, "river.flood_minutes": 0 });
    const lines = [];
    for (let tick = 0; tick < 60 * 200; tick++) {
      lines.push(...namesOf(player.step().events, "caption"));
      expect(show.invitation.shape).toBeUndefined();
    }
    expect(lines).toContain("idea");
    expect(lines.filter((name) => name.startsWith("invitation"))).toEqual([]);
  },
  60_000,
);

test(
  "a cutoff in view has a warning, and one that a replay hides is marked as hidden",
  { tags: ["slow"] },
  () => {
    const { player, show, run, send } = begin({ "show.programme": "none", "river.flood_minutes": 0 });
    const warnings = [];
    let recent = [];
    for (let tick = 0; tick < 60 * 120; tick++) {
      const cutoff = player.step().events.find(({ type, x }) => type === "cutoff" && x > 0.05 && x < 0.95);
      if (cutoff) warnings.push(Math.max(...recent));
      recent = [...recent.slice(-30), narrowestNeck(show).closeness];
    }
    expect(warnings.length).toBeGreaterThan(7);
    expect(Math.min(...warnings)).toBeGreaterThan(0.5);
    send("/bend/replay");
    run(10);
    const hidden = run(25).filter(({ type }) => type === "cutoff");
    expect([...new Set(hidden.map(({ isHidden }) => isHidden))]).toEqual([true]);
  },
  60_000,
);

test("the film varies an invented river's climate, and never a real one's", () => {
  const climates = (changes) =>
    Array.from({ length: 8 }, (_, seed) => {
      const { show, run } = begin({ "show.seed": `${seed}`, ...changes });
      run(0.1);
      return show.settings.look.climate;
    });
  expect(climates({})).toContain("farmland");
  expect(climates(realRiverSettings(coursesAroundCutoff()[1]))).not.toContain("farmland");
});
