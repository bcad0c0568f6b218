import { expect, test } from "vitest";
import { Fingers } from "../../../renderer/show/fingers.ts";

function surface() {
  const commands = [];
  const count = (kind) => commands.filter(({ type }) => type === kind).length;
  return { fingers: new Fingers((command) => commands.push(command)), counts: () => [count("perturb"), count("drag")] };
}

test("a finger is one tap, then at most twenty drags a second", () => {
  const { fingers, counts } = surface();
  for (let ms = 0; ms <= 1000; ms += 5)
    fingers.contact({ id: 1, phase: ms ? "move" : "down", x: ms / 2000, y: 0.5 }, ms);
  expect(counts()).toEqual([1, 20]);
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
