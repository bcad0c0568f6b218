// A few seeds of each figure. `npm run bench -- rounds` runs sixteen.
import { expect, test } from "vitest";
import { sampledEvent } from "#app/data/export/json-lines.ts";
import { PRESENTER_ACTOR } from "#core/events/actor.ts";
import { readPostcard } from "#core/postcard/link.ts";
import { findingText } from "#core/challenges/findings.ts";
import { distanceToLine } from "#core/geometry/polyline.ts";
import { takeSnapshot } from "#core/show/take-snapshot.ts";
import { Visit } from "#support/visitors.js";
import { SENDER } from "#support/actors.js";
import { drop, endingOf, found, onlyTaps, playLake, playRound, tableAt } from "#support/players.js";

const CALM = { "river.flood_minutes": 0 };
const verdictOf = (visit) => visit.since(0, "label").findLast(({ id }) => id === "verdict").text;

test(
  "someone who only taps is soon offered a challenge, wins none, and is told of each loss",
  { tags: ["slow"] },
  () => {
    const { secondsToOffer, states, secondsToTell } = onlyTaps("1");
    expect([secondsToOffer < 20, new Set(states), secondsToTell]).toEqual([true, new Set(["lost"]), 0]);
  },
);

test("a ditch across a loop wins the lake", () => {
  expect(playLake("2", "dig")).toMatchObject({ ending: { name: "make-lake", state: "won" }, secondsToTell: 0 });
});

test(
  "stone and a levee keep a town, and the verdict's years are those of a run in which nothing was built",
  { tags: ["slow"] },
  () => {
    const built = playRound("5", 4.5, ["stone", "levee"], { ...CALM, "postcard.url": "https://example.org/" });
    const bare = playRound("5", 4.5, [], CALM);
    const [{ name, town, n }] = bare.ending.findings;
    expect([bare.ending.state, name, bare.secondsToTell]).toEqual(["lost", "taken", 0]);
    expect(verdictOf(bare.visit)).toMatch(/^The river took \w+ after \d+ years\nTry again with stone/);
    expect(built).toMatchObject({ ending: { name: "keep-town", state: "won" }, secondsToTell: 0 });
    expect(built.ending.findings[0]).toEqual({ name: "stone-held", town, n });
    expect(built.seconds).toBeGreaterThan(90);
    expect(sampledEvent(built.ending, 1)).toMatchObject({ type: "challenge", name: "keep-town", state: "won" });

    built.visit.wait(1);
    const { labels, unbuiltRivers, structures } = takeSnapshot(built.visit.show);
    const card = readPostcard(new URL(labels.find(({ result }) => result === "won").postcard.link).hash.slice(1)).town;
    const { at } = structures.towns.find((one) => one.name === town);
    expect([card.name, card.isWon, unbuiltRivers.length]).toEqual([town, true, 1]);
    expect(card.earthworks.map(({ kind }) => kind)).toEqual(expect.arrayContaining(["stone", "levee"]));
    expect(distanceToLine([0, 0], card.river)).toBeCloseTo(built.visit.away(at), -0.2);
    for (const finding of card.findings) expect(verdictOf(built.visit)).toContain(findingText(finding, "en", []));
  },
);

test(
  "a levee keeps a town dry and raises the flood, and its depth is that of a run with no levee",
  { tags: ["slow"] },
  () => {
    const [built, bare] = [["levee"], ["stone"]].map((tools) => playRound("4", 9, tools, CALM));
    const none = playRound("4", 9, [], CALM).ending.findings[0];
    expect(built.ending).toMatchObject({ name: "keep-dry", state: "won" });
    expect(built.ending.findings[0]).toEqual({ ...none, name: "levee-dry" });
    expect(built.ending.findings.at(-1).name).toMatch(/neighbour-wetter|flood-raised/);
    expect(verdictOf(bare.visit)).toMatch(/was flooded[^]*Stone and trees keep no water out/);
  },
);

test("four play at once, each in a colour, and a late one has the next flood", { tags: ["slow"] }, () => {
  const visit = tableAt("8", CALM);
  const rounds = [0, 2, 1].map((side) => found(visit, 10, side));
  for (const { state } of rounds) drop(visit, "levee", state.town.at, state.town.side);
  visit.wait(55);
  const late = found(visit, 10, 3);
  expect(new Set([...rounds, late].map(({ state }) => state.town.colour)).size).toBe(4);
  visit.wait(48);
  expect(rounds.map((round) => endingOf(visit, round)?.state)).toEqual(["won", "won", "won"]);
  expect([visit.show.rounds.open, visit.since(0, "label").some(({ id }) => id === "early-flood")]).toEqual([
    [late],
    true,
  ]);
  visit.wait(72);
  expect(endingOf(visit, late).state).toBe("lost");
});

test.each([
  ["a new river", ({ router }) => router.submit({ type: "new" }, SENDER)],
  ["a lesson", ({ router }) => router.submit({ type: "speed", factor: 1, seconds: 0 }, PRESENTER_ACTOR)],
  ["turning the tools off", ({ settings }) => settings.setLive("show.tools", "false")],
])("%s stops a round, and its visitor is told", (_, interrupt) => {
  const visit = tableAt("8");
  const round = found(visit, 5);
  drop(visit, "stone", round.state.town.at);
  interrupt(visit.simulation);
  visit.wait(1);
  expect([endingOf(visit, round).state, visit.show.landscapes.length]).toEqual(["lost", 1]);
  expect(takeSnapshot(visit.show).labels.at(-1).texts[0].text).toMatch(/^The round for \w+ was stopped/);
});

test("a venue's own lines word the challenges, and with none there are none", () => {
  const line = { name: "keep", when: "challenge", goal: "town", years: 150, en: "Keep {town} for {n} years." };
  const visit = tableAt("8", { "story.audience": "general", "story.lines": [line] });
  found(visit, 9);
  expect(visit.since(0, "label").at(-1)).toMatchObject({
    id: "keep",
    text: expect.stringMatching(/^Keep \w+ for 150 years/),
  });
  const silent = tableAt("8", { "story.audience": "general", "story.lines": [] });
  drop(silent, "town", silent.openBank(5)[1]);
  silent.wait(20);
  expect(silent.since(0, "challenge")).toEqual([]);
});

test("nobody is asked to cut a loop in a river that has none", () => {
  const visit = new Visit("a", { setup: "table", seconds: 0, changes: { "show.pace": 0 } });
  visit.tap(1, visit.button("flood"));
  visit.wait(16);
  expect(visit.since(0, "challenge")).toEqual([]);
});
