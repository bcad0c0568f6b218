// Scripted visitors who play rounds at the table, through its trays.
import { distance, pointBetween } from "#core/geometry/geometry.ts";
import { Visit } from "./visitors.js";

export const tableAt = (seed, changes) =>
  new Visit(seed, { setup: "table", seconds: 30 + (Number(seed) % 8) * 9, changes });

/** Carries a tool out of a side's tray, and drops it. Each touch has a new id, as on a touch screen. */
export function drop(visit, item, at, side = 0) {
  const id = (visit.touches = (visit.touches ?? 100) + 1);
  visit.drag(id, visit.button(item, side), at, 0.4);
  visit.lift(id);
  visit.wait(0.05);
}

/** Founds a town so many widths from the river, and returns its round. */
export function found(visit, away, side = 0) {
  const { show } = visit;
  const isFree = (at) => show.landscape.structures.towns.all.every((town) => distance(town.at, at) > 10);
  for (;;) {
    const [, at] = visit.openBank(away);
    if (Math.abs(at[1]) > 17 || !isFree(at) || !show.landscape.structures.towns.siteNear(at)) continue;
    const before = show.rounds.open.slice();
    drop(visit, "town", at, side);
    const round = show.rounds.open.find((one) => !before.includes(one));
    if (round) return round;
  }
}

export const endingOf = (visit, { state }) =>
  visit.events.findLast(
    (event) => event.type === "challenge" && event.town === state.town.name && event.state !== "offered",
  );

/**
 * Plays a round to its end, with some of the tools. A sensible visitor waits a moment, protects the bank, builds a
 * levee when the flood is announced, and uses more stone if the river finds a way round.
 */
export function play(visit, round, tools) {
  const { at, side } = round.state.town;
  const isOpen = () => visit.show.rounds.open.includes(round);
  const use = (tool) => isOpen() && tools.includes(tool) && round.piecesLeft(tool) > 0 && drop(visit, tool, at, side);
  const isNear = (kind) => {
    const water = visit.show.river.channel.point(visit.show.river.channel.closestTo(...at));
    const works = visit.show.landscape.structures.earthworks.ofKind(kind);
    return works.some(({ points }) => points.some((point) => distance(point, water) < 2));
  };
  let hasLevee = false;
  for (visit.wait(4); isOpen(); visit.wait(1)) {
    const left = 1 - visit.show.rounds.shapes.find(({ town }) => town === round.state.town.id).progress;
    const isThreatened = visit.away(at) < (round.state.hasBend && round.state.used.length === 0 ? 7.5 : 4);
    for (const tool of ["stone", "trees"]) if (isThreatened && !isNear(tool)) use(tool);
    if (left < 0.25 && !hasLevee) {
      hasLevee = true;
      // Whoever has only one tool uses it on the flood too.
      use(tools.length === 1 ? tools[0] : "levee");
    }
  }
  return endingOf(visit, round);
}

/** How long after an ending its words came, in seconds. */
export function secondsToTell(visit, ending) {
  const label = visit.since(ending.tick, "label").find(({ id }) => ["verdict", "lake-made", "no-lake"].includes(id));
  return ((label?.tick ?? Infinity) - ending.tick) / 60;
}

/** Taps a far edge every few seconds for two minutes. */
export function onlyTaps(seed) {
  const visit = tableAt(seed);
  const start = visit.show.tick;
  for (let id = 0; id < 20; id++) {
    visit.tap(id, [visit.random.between(20, 48), 27]);
    visit.wait(6);
  }
  const challenges = visit.since(start, "challenge");
  const endings = challenges.filter(({ state }) => state !== "offered");
  return {
    secondsToOffer: (challenges[0].tick - start) / 60,
    states: endings.map(({ state }) => state),
    secondsToTell: Math.max(...endings.map((ending) => secondsToTell(visit, ending))),
  };
}

/** Waits to be asked for a lake, and then drops a tool inside a loop, or on the bank if it is not Dig. */
export function playLake(seed, tool) {
  const visit = tableAt(seed);
  visit.tap(1, [45, 27]);
  visit.wait(15);
  const start = visit.show.tick;
  const ending = () => visit.since(start, "challenge")[0];
  while (!ending()) {
    if (tool === "dig") drop(visit, tool, pointBetween(...visit.neck(3, 9, 2.5), 0.5));
    else drop(visit, tool, visit.openBank(2)[1]);
    visit.wait(5);
  }
  return { ending: ending(), secondsToTell: secondsToTell(visit, ending()) };
}

/** One visitor's round, with a town so many widths from the river. */
export function playRound(seed, away, tools, changes) {
  const visit = tableAt(seed, changes);
  const round = found(visit, away);
  // A touch puts off the idle nudges, which would make two runs differ in more than their earthworks.
  visit.simulation.settings.setLive("idle.enabled", "false");
  const start = visit.show.tick;
  const ending = play(visit, round, tools);
  return { visit, ending, seconds: (ending.tick - start) / 60, secondsToTell: secondsToTell(visit, ending) };
}
