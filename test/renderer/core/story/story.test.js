import fc from "fast-check";
import { expect, test } from "vitest";
import { CHILDREN_STORY, DEFAULT_LABELS, DEFAULT_STORY, languagesOf, stemOf, textsOf } from "#config/story.ts";
import { Random } from "#core/basics/random.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { breakIntoRows } from "#core/story/line-breaks.ts";
import { Story } from "#core/story/story.ts";
import { FINGER, SENDER } from "#support/actors.js";
import { expectPrompt, longestWaits } from "#support/arrivals.js";
import { settingsWith } from "#support/settings.js";

const EVENTS = {
  touch: { type: "touch", bends: true },
  lake: { type: "cutoff", visitor: true },
  replay: { type: "replay" },
};
const only = (...whens) => ({ "story.lines": DEFAULT_STORY.filter(({ when }) => whens.includes(when)) });

/** Each unbroken showing of a caption, with its opacity at every tick. */
function watch(ticks, riverAt, changes) {
  const { story: settings } = settingsWith(changes);
  const story = new Story();
  const showings = [];
  for (let tick = 0; tick < ticks; tick++) {
    if (story.step(settings, ...riverAt(tick, story))) showings.push({ tick, ...story.caption, opacities: [] });
    if (story.caption) showings.at(-1).opacities.push(story.caption.opacity);
  }
  return showings;
}

test("each line of the opening waits for what it describes, and has its place", () => {
  const showings = watch(
    6000,
    (tick) => [tick < 1000 ? 1 : tick < 2000 ? 1.1 : 1.5, Math.max(0, Math.floor(tick / 1000) - 2)],
    only("opening"),
  );
  expect(showings.map(({ tick, place, texts }) => [tick, place, texts[0].text])).toEqual([
    [0, "centre", "A river begins as a straight line."],
    [1000, "top", "Any deviation amplifies itself."],
    [2000, "top", "Greater curvature. More erosion. Greater curvature."],
    [3000, "bottom", "What was the path is now a ghost."],
    [5000, "bottom", "The bend is not an error. It is how the world is shaped."],
  ]);
});

test("when everything happens at once, and the river starts over, none is cut short", () => {
  const showings = watch(4200, (tick, story) => (tick === 700 && story.restart(), [3, 9]), only("opening"));
  expect(showings.map(({ name }) => name)).toEqual([0, 1, 0, 1, 2, 3, 4].map((i) => DEFAULT_STORY[i].name));
  for (const { opacities, texts } of showings) {
    expect([opacities[0], opacities.at(-1)]).toEqual([0, 0]);
    expect(opacities.filter((opacity) => opacity === 1).length / 60).toBeGreaterThanOrEqual(
      Math.max(5, 2 + 0.5 * texts[0].text.split(" ").length),
    );
    expect(Math.max(...opacities.slice(1).map((opacity, i) => Math.abs(opacity - opacities[i])))).toBeLessThan(0.03);
  }
});

test.each(languagesOf(DEFAULT_STORY))(
  "in %s, through hours of any events, no arrival waits over 90 s to read the invitation and the idea",
  { tags: ["slow"] },
  (language) => {
    const random = new Random(language, "events");
    const { story: settings } = settingsWith({ "story.language": language });
    const story = new Story();
    const last = { invitation: 0, idea: 0 };
    let longest = 0;
    // A language changes only how long each line stays. The `day` benchmark runs a whole day.
    const seconds = 3600 * (language === "en" ? 4 : 2);
    for (let tick = 0; tick < seconds * 60; tick++) {
      if (tick % 60 === 0) {
        for (const event of ["touch", "lake", "replay"]) if (random.chance(0.02)) story.onEvent(EVENTS[event]);
        if (random.chance(0.005)) story.restart();
      }
      story.step(settings, 3, 9);
      // Only a showing that was left to finish counts.
      const { age, duration, interruption, ...showing } = story.state.showing ?? {};
      const name = stemOf(showing.name ?? "");
      if (age === duration - 60 && name in last && interruption !== "under way")
        [longest, last[name]] = [Math.max(longest, tick - last[name]), tick - age];
    }
    expect(Math.min(last.invitation, last.idea)).toBeGreaterThan((seconds - 100) * 60);
    expect(longest / 60).toBeLessThanOrEqual(90);
  },
);

test("on a table's river, with visitors coming and going, a cutoff is as prompt", { tags: ["slow"] }, () => {
  expectPrompt(longestWaits(14));
});

test("a first touch is answered, the next few are not, and a visitor's lake is", () => {
  const events = { 100: "touch", 1300: "touch", 2500: "touch", 3000: "lake", 9000: "touch" };
  const untouchedFor = { 1300: 1200, 2500: 1200, 9000: 6500 };
  const showings = watch(
    9100,
    (tick, story) => (events[tick] && story.onEvent(EVENTS[events[tick]], untouchedFor[tick]), [1, 0]),
    only("touch", "lake"),
  );
  expect(showings.map(({ tick, name }) => [tick, name])).toEqual([
    [148, "yours"],
    [3000, "your-lake"],
    [9048, "yours-2"],
  ]);
});

test("a visitor's language lasts for their visit; a controller's is the show's, and must be one that the story has", () => {
  const simulation = new InProcessShow(settingsWith({ "story.second_language": "ar", "show.pace": 0.1 }));
  const languagesAfter = (seconds) => {
    for (let i = 0; i < 60 * seconds || !simulation.show.story.caption; i++) simulation.step();
    return simulation.show.story.caption.texts.map(({ language }) => language);
  };
  expect(languagesAfter(1)).toEqual(["en", "ar"]);
  simulation.router.submit({ type: "language", code: "ja" }, FINGER);
  expect([languagesAfter(0), languagesAfter(105)]).toEqual([
    ["ja", "ar"],
    ["en", "ar"],
  ]);
  simulation.router.submit({ type: "language", code: " DE" }, SENDER);
  expect(languagesAfter(0)).toEqual(["de", "ar"]);
  expect(() => simulation.router.submit({ type: "language", code: "sv" }, SENDER)).toThrow(
    /languages \(en, es, fr, de, ja, ar\), not "sv"/,
  );
});

const line = (name, when, more) => ({ name, when, en: "One two three four five six seven eight nine ten.", ...more });

test.each([
  ["cutoff", { type: "cutoff" }],
  ["lake", { type: "cutoff", visitor: true }],
  ["flood", { type: "flood", phase: "rising" }],
  ["town-lost", { type: "town", state: "lost", name: "Alder", years: 1 }],
  ["town-stranded", { type: "town", state: "stranded", name: "Alder", years: 1 }],
])("a line for %s comes with its event, and the line that it interrupts is shown again", (when, event) => {
  const lines = [
    line("first", "opening"),
    line("late", "opening", { sinuosity: 3 }),
    line("ours", when, { cutoffs: 1 }),
  ];
  const showings = watch(2000, (tick, story) => (tick === 120 && story.onEvent(event), [1, Number(tick >= 120)]), {
    "story.lines": lines,
  });
  expect(showings.map(({ name }) => name)).toEqual(["first", "ours", "first"]);
  expect(showings[1].tick - 120).toBeLessThan(100);
  const { opacities } = showings[0];
  expect(Math.max(...opacities.slice(1).map((opacity, i) => Math.abs(opacity - opacities[i])))).toBeLessThan(0.03);
});

test.each([
  ["repeat", ["first", "ours", "first"]],
  ["opening", ["first", "ours"]],
])("an opening line about a cutoff interrupts a line for %s only if that keeps the order", (when, names) => {
  const lines = [line("first", when, { every: 20 }), line("ours", "opening", { cutoffs: 1 })];
  const at = when === "repeat" ? 1320 : 120;
  const showings = watch(
    at + 1100,
    (tick, story) => (tick === at && story.onEvent({ type: "cutoff" }), [1, Number(tick >= at)]),
    { "story.lines": lines },
  );
  expect(showings.map(({ name }) => name)).toEqual(names);
});

test("a line about a visitor's bend ends when the bend is cut off", () => {
  const events = { 0: "touch", 200: "lake" };
  const [yours] = watch(
    900,
    (tick, story) => (events[tick] && story.onEvent(EVENTS[events[tick]]), [1, 0]),
    only("touch"),
  );
  expect(yours.tick + yours.opacities.findLastIndex((opacity) => opacity > 0)).toBeLessThanOrEqual(260);
});

test("a town's name is put into a line as it is", () => {
  const event = { type: "town", state: "lost", name: "$& {n} <b>", years: 12.7 };
  const [shown] = watch(9, (tick, story) => (tick === 0 && story.onEvent(event), [1, 0]), {
    "story.lines": [line("gone", "town-lost", { en: "{town}: {n}" })],
  });
  expect(shown.texts[0].text).toBe("$& {n} <b>: 12");
});

test("children get their own story, unless the venue has one", () => {
  const first = (changes) => watch(1, () => [1, 0], { "story.audience": "children", ...changes })[0].texts[0].text;
  expect([first(), first({ "story.file": "ours.toml" })]).toEqual([CHILDREN_STORY[0].en, DEFAULT_STORY[0].en]);
});

test("every line and label is in all six languages", () => {
  for (const line of [...DEFAULT_STORY, ...CHILDREN_STORY, ...DEFAULT_LABELS])
    expect([...textsOf(line).keys()]).toEqual(["en", "es", "fr", "de", "ja", "ar"]);
});

test("rows hold at most 55 characters, lose none, and are even", () => {
  expect(breakIntoRows("The bend is not an error. It is how the world is shaped.")).toEqual([
    "The bend is not an error.",
    "It is how the world is shaped.",
  ]);
  expect(breakIntoRows("one two three four five six", 24)).toEqual(["one two three", "four five six"]);
  expect(
    breakIntoRows("曲がりは誤りではない。世界はこうして形づくられる。", 30).some((row) => row.startsWith("。")),
  ).toBe(false);
  const texts = fc.string({
    unit: fc.constantFrom("river", "a", " ", " ", ". ", "川", "é"),
    maxLength: 80,
    size: "max",
  });
  const property = fc.property(texts, (text) => {
    const rows = breakIntoRows(text);
    expect(Math.max(...rows.map((row) => row.length))).toBeLessThanOrEqual(55);
    expect(rows.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
  });
  fc.assert(property, { seed: 1 });
});
