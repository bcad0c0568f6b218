// A benchmark prints each figure beside its goal, and fails only past its guard: today's figure plus its noise. So a
// failure means that something has got worse. Tighten a guard when its figure improves. Never move a goal to meet it.
import { expect } from "vitest";

function report(name, figure, goal, isMet) {
  console.log(`${name}: ${Number(figure.toPrecision(3))}. The goal is ${goal}: ${isMet ? "met" : "MISSED"}.`);
}

export function expectAtMost(name, figure, { goal, guard }) {
  report(name, figure, `at most ${goal}`, figure <= goal);
  expect.soft(figure, name).toBeLessThanOrEqual(guard);
}

export function expectAtLeast(name, figure, { goal, guard }) {
  report(name, figure, `at least ${goal}`, figure >= goal);
  expect.soft(figure, name).toBeGreaterThanOrEqual(guard);
}
