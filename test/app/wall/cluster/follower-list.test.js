import { expect, test } from "vitest";
import { FollowerList } from "#app/wall/cluster/follower-list.ts";
import { version } from "../../../../package.json";
import { CONSOLE_ACTOR, PRESENTER_ACTOR, ROCKS_ACTOR } from "#core/events/actor.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { FakeClock } from "#support/fake-clock.js";
import { servicesWith } from "#support/services.js";
import { settingsWith } from "#support/settings.js";

const WHOLE_WALL = [0, 0, 1, 1];
const HELLO = { id: "left", version, name: "Left", part: WHOLE_WALL, sentAt: 0, wanted: [], problems: [] };

test("a follower's problem ends even if the follower has been renamed meanwhile", () => {
  const services = servicesWith(new FakeClock(0));
  const followers = new FollowerList(services);
  followers.onHello({ ...HELLO, problems: ["A display is missing."] });
  followers.update(true, WHOLE_WALL);
  expect(services.problems.all).toEqual(['The follower "Left" reports: A display is missing.']);
  followers.onHello({ ...HELLO, name: "East" });
  followers.update(true, WHOLE_WALL);
  expect(services.problems.all).toEqual([]);
});

test("staff on a follower are not taken for visitors, and its fingers are its own", () => {
  const actors = [];
  const followers = new FollowerList(servicesWith(new FakeClock(0)), (_, actor) => actors.push(actor));
  followers.onHello(HELLO);
  for (const actor of [CONSOLE_ACTOR, PRESENTER_ACTOR, { source: "touch", id: "1" }])
    followers.onCommand("left", { type: "perturb", x: 0.5, y: 0.5, strength: 1 }, actor);
  expect(actors).toEqual([CONSOLE_ACTOR, PRESENTER_ACTOR, { source: "touch", id: "left 1" }]);
});

test("each computer's rocks stand beside the others', and go when it does", async () => {
  const clock = new FakeClock(0);
  const { router } = new InProcessShow(settingsWith({}));
  const followers = new FollowerList(servicesWith(clock), router.submit);
  const [own, theirs] = [0.2, 0.8].map((x) => ({ x, y: 0.5 }));
  followers.onHello(HELLO);
  router.submit({ type: "rocks", rocks: [own] }, ROCKS_ACTOR);
  followers.onCommand("left", { type: "rocks", rocks: [theirs] }, ROCKS_ACTOR);
  expect(router.rocks).toEqual([own, theirs]);
  await clock.advance(60_000);
  followers.update(true, WHOLE_WALL);
  expect(router.rocks).toEqual([own]);
});

test.each([
  ["half a wall", [[0, 0, 0.5, 1]], true],
  [
    "two thirds",
    [
      [0, 0, 1 / 3, 1],
      [2 / 3, 0, 1, 1],
    ],
    true,
  ],
  [
    "three quarters",
    [
      [0, 0, 0.5, 0.5],
      [0.5, 0, 1, 0.5],
      [0, 0.5, 0.5, 1],
    ],
    true,
  ],
  [
    "two halves and a bezel",
    [
      [0, 0, 0.48, 1],
      [0.52, 0, 1, 1],
    ],
    false,
  ],
  ["a whole wall", [WHOLE_WALL], false],
])("with %s, a leader knows whether a follower has never joined", (_, [own, ...parts], isMissed) => {
  const services = servicesWith(new FakeClock(0));
  const followers = new FollowerList(services);
  for (const [i, part] of parts.entries()) followers.onHello({ ...HELLO, id: `${i}`, part });
  for (let second = 0; second < 15; second++) followers.update(true, own);
  expect(services.problems.all.join().includes("No follower has joined")).toBe(isMissed);
  followers.update(false, own);
  expect(services.problems.all).toEqual([]);
});
