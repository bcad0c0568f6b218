import { expect, test } from "vitest";
import { CAPTIONS } from "../../../config/captions.ts";
import { Story } from "../../../renderer/show/story.ts";

/** Each unbroken showing of a caption, as its text and its opacity at every tick. */
function watch(ticks, riverAt) {
  const story = new Story();
  const showings = [];
  for (let tick = 0; tick < ticks; tick++) {
    if (story.step(...riverAt(tick, story))) showings.push({ tick, ...story.caption, opacities: [] });
    if (story.caption) showings.at(-1).opacities.push(story.caption.opacity);
  }
  return showings;
}

test("each caption waits for what it describes, and has its place", () => {
  const showings = watch(6000, (tick) => [
    tick < 1000 ? 1 : tick < 2000 ? 1.1 : 1.5,
    Math.max(0, Math.floor(tick / 1000) - 2),
  ]);
  expect(showings.map(({ tick, place }) => [tick, place])).toEqual([
    [0, "centre"],
    [1000, "top"],
    [2000, "top"],
    [3000, "bottom"],
    [5000, "bottom"],
  ]);
});

test("when everything happens at once, and the river starts over, none is cut short", () => {
  const showings = watch(4200, (tick, story) => (tick === 700 && story.restart(), [3, 9]));
  expect(showings.map(({ text }) => text)).toEqual([0, 1, 0, 1, 2, 3, 4].map((i) => CAPTIONS[i].text));
  for (const { opacities } of showings) {
    expect([opacities[0], opacities.at(-1)]).toEqual([0, 0]);
    expect(opacities.filter((opacity) => opacity === 1).length).toBeGreaterThanOrEqual(5 * 60);
    expect(Math.max(...opacities.slice(1).map((opacity, i) => Math.abs(opacity - opacities[i])))).toBeLessThan(0.03);
  }
});
