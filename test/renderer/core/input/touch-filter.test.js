import { expect, test } from "vitest";
import { KEYBOARD_CONTACT_ID } from "#core/input/contact.ts";
import { TouchFilter } from "#core/input/touch-filter.ts";
import { FINGER } from "#support/actors.js";

function surface() {
  const commands = [];
  const count = (kind) => commands.filter(({ type }) => type === kind).length;
  return {
    fingers: new TouchFilter(FINGER, (command) => commands.push(command)),
    counts: () => [count("perturb"), count("drag")],
  };
}

test("a finger is one tap, then at most twenty drags a second", () => {
  const { fingers, counts } = surface();
  for (let ms = 0; ms <= 1000; ms += 5)
    fingers.onContact({ id: 1, phase: ms ? "move" : "down", x: ms / 2000, y: 0.5 }, ms);
  expect(counts()).toEqual([1, 20]);
});

test.each([
  ["just after the old one lifts", ["up", "down"]],
  ["just before the old one lifts", ["down", "up"]],
])("a dragged finger that gets a new id each second, %s, is one touch by one actor", (_, order) => {
  const sent = [];
  const filter = new TouchFilter(FINGER, (command, actor) => sent.push([command.type, actor.id]));
  for (let ms = 0; ms < 6000; ms += 20) {
    const [id, at] = [Math.floor(ms / 1000), { x: ms / 8000, y: 0.5 }];
    if (ms % 1000 > 0) filter.onContact({ id, phase: "move", ...at }, ms);
    else for (const phase of order) filter.onContact({ id: phase === "up" ? id - 1 : id, phase, ...at }, ms);
  }
  expect(sent.filter(([type]) => type === "perturb").length).toBe(1);
  expect([sent.length > 90, new Set(sent.map(([, id]) => id)).size]).toEqual([true, 1]);
});

test("a quick double tap is still two touches, by two actors", () => {
  const actors = [];
  const filter = new TouchFilter(FINGER, (_, actor) => actors.push(actor.id));
  for (const [i, phase] of ["down", "up", "down", "up"].entries())
    filter.onContact({ id: i >> 1, phase, x: 0.5, y: 0.5 }, 60 * i);
  expect(actors).toEqual(["finger 0", "finger 0", "finger 1", "finger 1"]);
});

test("a keyboard's one spot is never taken for a fault", () => {
  const { fingers, counts } = surface();
  for (let press = 0; press < 50; press++)
    for (const phase of ["down", "up"])
      fingers.onContact({ id: KEYBOARD_CONTACT_ID, phase, x: 0.5, y: 0.35 }, 5000 * press);
  expect(counts()[0]).toBe(50);
});

test("nor is a tray's button, which visitor after visitor drags a tool from", () => {
  const { fingers, counts } = surface();
  for (let id = 0; id < 50; id++)
    for (const [i, phase] of ["down", "move", "up"].entries())
      fingers.onContact({ id, phase, x: 0.5, y: i === 0 ? 0.95 : 0.5 }, 5000 * id + 100 * i);
  expect(counts()).toEqual([50, 50]);
});

test("a pad streaming at 120 Hz is one finger, and after a gap it is another", () => {
  const { fingers, counts } = surface();
  for (let i = 0; i < 120; i++) fingers.stream({ x: i / 200, y: 0.5, strength: 1 }, (i * 1000) / 120);
  expect(counts()[0]).toBe(1);
  expect(counts()[1]).toBeGreaterThan(15);
  fingers.stream({ x: 0.6, y: 0.5, strength: 1 }, 1300);
  expect(counts()[0]).toBe(2);
});

test("ten places streamed together are ten fingers", () => {
  const { fingers, counts } = surface();
  for (let i = 0; i < 600; i++) fingers.stream({ x: (i % 10) / 10, y: 0.5, strength: 1 }, i);
  expect(counts()).toEqual([10, 0]);
});

test("a palm is one tap, and fingers past the twentieth are not heard", () => {
  const { fingers, counts } = surface();
  for (let id = 0; id < 8; id++) fingers.onContact({ id, phase: "down", x: 0.5 + id / 100, y: 0.5 }, id);
  expect(counts()).toEqual([1, 0]);
  for (let id = 8; id < 40; id++) fingers.onContact({ id, phase: "down", x: id / 40, y: 0.2 }, id);
  expect(counts()).toEqual([13, 0]);
});

test.each([
  ["stays down and trembles", (i) => (i === 0 ? ["down"] : ["move"])],
  ["keeps landing on one spot", () => ["down", "up"]],
])("a fault that %s for an hour is ignored after a minute, and visitors are not", (_, phasesAt) => {
  const { fingers, counts } = surface();
  const haunt = (from, to) => {
    for (let i = from; i < to; i++)
      for (const phase of phasesAt(i)) fingers.onContact({ id: 1, phase, x: 0.5 + (i % 2) * 0.004, y: 0.5 }, 2000 * i);
  };
  haunt(0, 31);
  const [taps, drags] = counts();
  haunt(31, 1800);
  fingers.onContact({ id: 2, phase: "down", x: 0.51, y: 0.5 }, 3_600_000);
  expect(counts()).toEqual([taps + 1, drags]);
});

test("a pad that keeps moving is followed for as long as it does, and a cue may repeat for ever", () => {
  const { fingers, counts } = surface();
  for (let ms = 0; ms < 300_000; ms += 100)
    fingers.stream({ x: 0.5 + 0.3 * Math.sin(ms / 2000), y: 0.5, strength: 1 }, ms);
  expect(counts()[1]).toBeGreaterThan(2500);
  for (let cue = 1; cue <= 100; cue++) fingers.stream({ x: 0.1, y: 0.1, strength: 1 }, 300_000 + 10_000 * cue);
  expect(counts()[0]).toBe(101);
});
