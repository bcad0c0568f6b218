import { expect, test } from "vitest";
import { Problems } from "#app/system/health/problems.ts";
import { SupervisedChild } from "#app/system/supervisor/restart-on-crash.ts";
import { HOUR_MS } from "#app/system/time/clock.ts";
import { FakeClock } from "#support/fake-clock.js";

function supervise() {
  const clock = new FakeClock(0);
  const problems = new Problems(clock, () => {});
  const startedAt = [];
  const supervised = new SupervisedChild(
    { clock, problems },
    { name: "The child", start: () => (startedAt.push(clock.elapsed() / 1000), { stop() {} }) },
  );
  supervised.start();
  return { clock, problems, supervised, startedAt };
}

test("a child that keeps failing is restarted at once twice, and then with a wait that doubles up to 30 s", async () => {
  const { clock, problems, supervised, startedAt } = supervise();
  while (startedAt.length < 10) {
    supervised.fail("crashed");
    await clock.advance(0);
    if (!supervised.child) await clock.advance(1000);
  }
  expect(startedAt.slice(1).map((at, i) => at - startedAt[i])).toEqual([0, 0, 1, 2, 4, 8, 16, 30, 30]);
  expect(problems.all).toEqual(["The child crashed, and is being restarted. This is failure 9 in a row."]);
  supervised.confirmWorking();
  await clock.run(20);
  expect([problems.all, supervised.failuresInARow]).toEqual([[], 0]);
});

test("a call that is not answered is rejected at its deadline, unless the child has asked for more time", async () => {
  const { clock, supervised, startedAt } = supervise();
  const answer = supervised.call(5000, () => new Promise(() => {})).catch(({ message }) => [message, clock.elapsed()]);
  supervised.extendDeadline(3000);
  await clock.run(10);
  expect([await answer, startedAt.length]).toEqual([["its process stopped answering", 8000], 2]);
});

test("after the whole machine has slept, a child gets time to answer before it is blamed", async () => {
  const { clock, problems, supervised } = supervise();
  supervised.setDeadline(4000, "stopped answering");
  await clock.advance(HOUR_MS);
  supervised.setDeadline(4000, "stopped answering");
  await clock.run(2);
  expect(problems.all).toEqual([]);
});
