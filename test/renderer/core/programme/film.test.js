import { beforeAll, describe, expect, test } from "vitest";
import { stemOf } from "#config/story.ts";
import { watchFilm } from "#support/programme.js";

describe("the default film", () => {
  let seen;
  const named = (type) => seen.events.filter((event) => event.type === type).map(({ name, id }) => name ?? id);
  beforeAll(() => void (seen = watchFilm("film 1", 16 / 9)), 120_000);

  test("goes through its chapters and four looks, and then has a new river", () => {
    expect(named("cue").join(" ")).toBe(
      "opening neck cutoff dawn bend why stillness flood away memory lidar survey end",
    );
    expect(named("look")).toEqual(["aerial", "lidar", "survey", "night"]);
    expect(seen.events.filter(({ type }) => type === "river").map(({ tick }) => Math.round(tick / 60))).toEqual([600]);
    expect(seen.events.filter(({ phase }) => phase === "rising")).toHaveLength(1);
  });

  test("has the camera at a neck when it breaks, keeps the river in view, and moves gently", () => {
    expect(seen).toMatchObject({ keptPromise: true, secondsWithoutRiver: 0, secondsCovered: 0 });
    expect(seen.discomfort).toBeGreaterThan(0.5);
    expect(seen.discomfort).toBeLessThanOrEqual(1);
  });

  test("opens with the five lines, ends with a last one, and repeats none", () => {
    const lines = named("caption").slice(0, -1);
    expect(lines.slice(0, 5)).toEqual(["straight", "deviation", "feedback", "ghost", "shaped"]);
    expect(stemOf(lines.at(-1))).toBe("last");
    expect(lines).toEqual([...new Set(lines)]);
  });

  test("shows the hand briefly, and never in the opening or a climax", () => {
    expect(seen.hand.length).toBeGreaterThan(0);
    expect(seen.hand.length / 10).toBeLessThanOrEqual(60);
    expect(seen.hand.filter((cue) => ["opening", "neck", "cutoff", "flood", "end"].includes(cue))).toEqual([]);
  });
});
