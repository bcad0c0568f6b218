import { expect, test } from "vitest";
import { DisplayWindow } from "#app/wall/displays/display-window.ts";
import { Problems } from "#app/system/health/problems.ts";
import { WHOLE_PICTURE } from "#core/messages/view-config.ts";
import { FakeClock } from "#support/fake-clock.js";

/** A view that has been drawing steadily. */
function openView() {
  const clock = new FakeClock(0);
  const problems = new Problems(clock, () => {});
  let send;
  const openWindow = (_, { onMessage }) => ((send ??= onMessage), { stop() {} });
  const display = { bounds: { x: 0, y: 0, width: 320, height: 180 } };
  new DisplayWindow({ clock, problems, openWindow }, display, { placement: WHOLE_PICTURE });
  send({ type: "frameRate", fps: 60, steady: true, renderer: "GPU" });
  return { clock, problems, send };
}

const STOPPED = [expect.stringContaining("stopped drawing")];

test("a steady view that stops drawing is replaced within 5 s", async () => {
  const { clock, problems } = openView();
  await clock.run(5);
  expect(problems.all).toEqual(STOPPED);
});

test("a view may draw nothing for as long as it is compiling a look, and for 20 s after", async () => {
  const { clock, problems, send } = openView();
  for (let second = 0; second < 100; second++) {
    send({ type: "expectSlowFrames" });
    await clock.run(1);
  }
  send({ type: "frameRate", fps: 60, steady: true, renderer: "GPU" });
  await clock.run(17);
  expect(problems.all).toEqual([]);
  await clock.run(3);
  expect(problems.all).toEqual(STOPPED);
});
