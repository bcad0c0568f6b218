// A visitor's town at the end of its round, and its bytes in a link of version 2.
import { FINDING_NAMES, FINDING_UNITS, type Finding } from "../challenges/findings.ts";
import type { Verdict } from "../challenges/verdict.ts";
import { EARTHWORK_KINDS, type EarthworkKind } from "../events/events.ts";
import { clamp, type Point } from "../geometry/geometry.ts";
import { lengthOf } from "../geometry/polyline.ts";
import type { Landscape } from "../landscape/landscape.ts";
import type { Town } from "../landscape/towns.ts";
import { reachAround } from "../models/near-river.ts";
import { decodeShape, encodeShape } from "./shape.ts";

/** Places are in river widths from the town. */
export interface TownCard {
  name: string;
  people: number;
  isWon: boolean;
  findings: Finding[];
  river: Point[];
  /** Where the river would have run without the earthworks. It is empty if that is no different. */
  unbuiltRiver: Point[];
  earthworks: { kind: EarthworkKind; points: Point[] }[];
}

/** In widths. The river is kept until it is this much further from the town than its nearest point. */
const REACH = 13;
/** In widths. It bounds the work that a link can ask for. */
const MAX_LINE_LENGTH = 400;
const MAX_EARTHWORKS = 4;
const MAX_FINDINGS = 4;
const STEPS = { river: 32, unbuilt: 14, earthwork: 9 };
/** A line starts at a whole number of these widths. */
const START_UNIT = 0.35;
/** A finding's number is stored as a whole number of these. An area is stored as its square root. */
const NUMBER_UNITS = { years: 1, metres: 0.01, km2: 0.001, none: 1 };

export function townPostcard(
  { river, structures, years }: Landscape,
  { id, name, at, people }: Town,
  { isWon, findings }: Verdict,
  unbuiltRiver: Point[],
): { town: TownCard; years: number } {
  const fromTown = (line: Point[]): Point[] =>
    line.map(([x, y]) => [(x - at[0]) / river.width, (y - at[1]) / river.width]);
  const earthworks = structures.earthworks.all
    .filter(({ town }) => town === id)
    .toSorted((a, b) => lengthOf(b.points) - lengthOf(a.points))
    .slice(0, MAX_EARTHWORKS)
    .map(({ kind, points }) => ({ kind, points: fromTown(points) }));
  const lines = { river: fromTown(reachAround(river, at, REACH)), unbuiltRiver: fromTown(unbuiltRiver) };
  return { years, town: { name, people: Math.round(people), isWon, findings, ...lines, earthworks } };
}

const twoBytes = (value: number): number[] => [value >> 8, value & 0xff];

function encodeLine(line: Point[], steps: number): number[] {
  const start = line[0].map((value) => clamp(Math.round(value / START_UNIT), -128, 127));
  return [...start.map((value) => value + 128), ...encodeShape(line, steps)];
}

/** `names` are the town's own, and then any neighbour's. */
export function encodeTown(card: TownCard): { bytes: number[]; names: string[] } {
  const { name, people, isWon, river, unbuiltRiver, earthworks } = card;
  const findings = card.findings.slice(0, MAX_FINDINGS);
  const hasUnbuilt = unbuiltRiver.length > 1;
  const bytes = [
    Number(isWon) | (Number(hasUnbuilt) << 1) | (findings.length << 2) | (earthworks.length << 5),
    ...twoBytes(people),
    ...findings.flatMap((finding) => {
      const [unit, { n = 0 }] = [FINDING_UNITS[finding.name], finding];
      const stored = (unit === "km2" ? Math.sqrt(n) : unit === "years" ? Math.floor(n) : n) / NUMBER_UNITS[unit];
      const code = FINDING_NAMES.indexOf(finding.name) | (Number(finding.town !== name) << 7);
      return [code, ...twoBytes(clamp(Math.round(stored), 0, 0xffff))];
    }),
    ...encodeLine(river, STEPS.river),
    ...(hasUnbuilt ? encodeLine(unbuiltRiver, STEPS.unbuilt) : []),
    ...earthworks.flatMap(({ kind, points }) => [
      EARTHWORK_KINDS.indexOf(kind),
      ...encodeLine(points, STEPS.earthwork),
    ]),
  ];
  return { bytes, names: [...new Set([name, ...findings.map(({ town }) => town)])] };
}

/** `take` gives the next bytes, and throws when there are too few. Undefined if a code is unknown. */
export function decodeTown(take: (count: number) => Uint8Array, readNames: () => string[]): TownCard | undefined {
  const number = (): number => take(2).reduce((high, low) => (high << 8) | low);
  const line = (steps: number): Point[] => {
    const [left, top] = Array.from(take(2), (value) => (value - 128) * START_UNIT);
    return decodeShape(take(2 + steps)).map(([x, y]) => [left + x, top + y]);
  };
  const [head] = take(1);
  const people = number();
  const stored = Array.from({ length: (head >> 2) & 7 }, () => ({ code: take(1)[0], value: number() }));
  const river = line(STEPS.river);
  const unbuiltRiver = head & 2 ? line(STEPS.unbuilt) : [];
  const earthworks = Array.from({ length: head >> 5 }, () => ({
    kind: EARTHWORK_KINDS[take(1)[0]],
    points: line(STEPS.earthwork),
  }));
  const [name, neighbour = ""] = readNames();
  const findings = stored.map(({ code, value }): Finding => {
    const found = FINDING_NAMES[code & 0x7f];
    const n = value * NUMBER_UNITS[FINDING_UNITS[found]];
    return { name: found, town: code >> 7 ? neighbour : name, n: FINDING_UNITS[found] === "km2" ? n * n : n };
  });
  const isKnown = findings.every((finding) => finding.name) && earthworks.every(({ kind }) => kind);
  const isSmall = [river, unbuiltRiver, ...earthworks.map(({ points }) => points)].every(
    (one) => lengthOf(one) < MAX_LINE_LENGTH,
  );
  return isKnown && isSmall
    ? { name, people, isWon: Boolean(head & 1), findings, river, unbuiltRiver, earthworks }
    : undefined;
}
