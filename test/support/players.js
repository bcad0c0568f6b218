// Scripted visitors who play rounds at the table, through its trays.
import { distance } from "#core/geometry/geometry.ts";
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
    if (left < 0.25 && !hasLevee) hasLevee = use("levee") !== false;
  }
  return endingOf(visit, round);
}
