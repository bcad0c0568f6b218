// How a round has ended, and why. Every comparison is with the run that lacks the visitor's earthworks.
import type { LabelName } from "#config/story.ts";
import type { EarthworkKind } from "../events/events.ts";
import { distance } from "../geometry/geometry.ts";
import { ribbonPath } from "../models/ribbon.ts";
import type { Landscape } from "../landscape/landscape.ts";
import type { Fate, WhatIf } from "../landscape/what-if.ts";
import { MIN_DEPTH } from "../water/flood.ts";
import type { Finding, FindingName } from "./findings.ts";

/** In widths. Further off, two rivers differ by chance, and so do their floods. */
const NEIGHBOURS_WITHIN = 30;
/** In widths: the land just outside a ring levee. */
const AROUND_TOWN = 4.5;
/** Less is not worth telling: in the model's metres, and as a share of the land that the river has taken. */
const MIN_RISE = 0.02;
const MIN_MOVED_SHARE = 0.05;

export interface Verdict {
  isWon: boolean;
  findings: Finding[];
  /** What to try next. */
  advice?: LabelName;
}

export interface Evidence {
  landscape: Landscape;
  fate: Fate;
  /** The kinds that the visitor built, and what broke their levee. */
  built: readonly EarthworkKind[];
  breach?: "river" | "flood";
  /** Undefined if they built nothing. */
  whatIf?: WhatIf;
}

function cellsAround({ landscape: { ground, river }, fate }: Evidence): number[] {
  const cells: number[] = [];
  ground!.grid.alongLine(ribbonPath([fate.at]), AROUND_TOWN * river.width, (cell) => cells.push(cell));
  return cells;
}

/** Whether the flood stood higher around the town than the town itself. */
function wasSurrounded(evidence: Evidence): boolean {
  const { ground, floods } = evidence.landscape;
  const { peakDepths, flow } = floods.flood!;
  const floor = ground!.heightOf(ground!.grid.cellAt(...evidence.fate.at));
  return cellsAround(evidence).some(
    (cell) =>
      !flow.isChannel(cell) &&
      peakDepths[cell] > MIN_DEPTH &&
      ground!.heightOf(cell) + peakDepths[cell] > floor + MIN_DEPTH,
  );
}

function gains(evidence: Evidence, without: Fate): Finding[] {
  const { built, fate } = evidence;
  const town = fate.name;
  const onBank = built.filter((kind) => kind !== "levee");
  const hasLevee = built.includes("levee");
  if (without.state !== "lost") {
    // With other works too, the two floods met different rivers.
    const isLevees = hasLevee && (onBank.length === 0 || wasSurrounded(evidence));
    return [{ name: isLevees ? "levee-dry" : "works-dry", town, n: without.waterMetres }];
  }
  const [only] = onBank.length === 1 ? onBank : [];
  const held: Finding = {
    name: only === "stone" || only === "trees" ? `${only}-held` : "works-held",
    town,
    n: without.years,
  };
  return hasLevee && wasSurrounded(evidence) ? [held, { name: "levee-held", town }] : [held];
}

/** The neighbour whose fate changed most. */
function neighbourFinding({ landscape, fate: own, whatIf }: Evidence): Finding | undefined {
  const [built, unbuilt] = whatIf!.outcomes;
  const changes = built.fates.flatMap((fate): Finding[] => {
    const without = unbuilt.fates.find(({ id }) => id === fate.id);
    const isNear = fate.id !== own.id && distance(fate.at, own.at) < NEIGHBOURS_WITHIN * landscape.river.width;
    if (!isNear || !without || without.state === "lost") return [];
    if (fate.state === "lost") return [{ name: "neighbour-lost", town: fate.name }];
    const rise = own.state === "lost" ? 0 : fate.waterMetres - without.waterMetres;
    if (Math.abs(rise) < MIN_RISE * landscape.scale.height) return [];
    return [{ name: rise > 0 ? "neighbour-wetter" : "neighbour-drier", town: fate.name, n: Math.abs(rise) }];
  });
  return changes.toSorted((a, b) => (b.n ?? Number.MAX_VALUE) - (a.n ?? Number.MAX_VALUE))[0];
}

/** Where the water and the erosion went instead. */
function costs(evidence: Evidence): Finding[] {
  const { landscape, fate, built, whatIf } = evidence;
  const town = fate.name;
  const neighbour = neighbourFinding(evidence);
  const found = neighbour ? [neighbour] : [];
  const [{ landLostKm2, onlyLostHereKm2 }] = whatIf!.outcomes;
  if (built.includes("stone") && fate.state !== "lost" && onlyLostHereKm2 > MIN_MOVED_SHARE * landLostKm2)
    found.unshift({ name: "erosion-moved", town, n: onlyLostHereKm2 });
  if (
    !built.includes("levee") ||
    fate.state === "lost" ||
    fate.waterMetres > 0 ||
    neighbour?.name === "neighbour-wetter"
  )
    return found;
  // Only where the two rivers are the same is a rise the levee's own.
  if (built.length > 1) return wasSurrounded(evidence) ? [...found, { name: "flood-moved", town }] : found;
  const [withLevee, without] = [landscape, whatIf!.unbuilt].map(({ floods }) => floods.flood!.peakDepths);
  const rise = Math.max(...cellsAround(evidence).map((cell) => withLevee[cell] - without[cell]));
  return rise < MIN_RISE ? found : [...found, { name: "flood-raised", town, n: rise * landscape.scale.height }];
}

/** What would have happened to a town that came to harm, if that is different. */
function comparison(fate: Fate, without: Fate): Finding[] {
  const town = fate.name;
  if (without.state === "lost")
    return Math.floor(without.years) === Math.floor(fate.years)
      ? []
      : [{ name: "without-taken", town, n: without.years }];
  if (fate.state === "lost" || without.waterMetres === 0) return [{ name: "without-safe", town }];
  return Math.abs(without.waterMetres - fate.waterMetres) < 0.1 * fate.waterMetres
    ? []
    : [{ name: "without-flooded", town, n: without.waterMetres }];
}

function adviceAfterHarm({ fate, built, breach }: Evidence): LabelName {
  if (fate.state === "lost")
    return built.includes("stone") ? "try-room" : built.includes("trees") ? "try-more-than-trees" : "try-stone";
  if (!built.includes("levee")) return "try-levee";
  return breach === "river" ? "try-stone" : breach === "flood" ? "try-higher" : "try-ring";
}

/** A round is won only if the town is safe, and would not have been without what was built. */
export function judge(evidence: Evidence): Verdict {
  const { fate, built, whatIf } = evidence;
  const without = whatIf?.outcomes[1].fates.find(({ id }) => id === fate.id);
  const about = (name: FindingName, n?: number): Finding => ({ name, town: fate.name, n });
  const isHarmed = ({ state, waterMetres }: Fate): boolean => state === "lost" || waterMetres > 0;
  const others = without ? costs(evidence) : [];
  if (isHarmed(fate)) {
    const harm = fate.state === "lost" ? about("taken", fate.years) : about("flooded", fate.waterMetres);
    const findings = [harm, ...(without ? comparison(fate, without) : []), ...others.slice(-1)];
    return { isWon: false, findings, advice: adviceAfterHarm(evidence) };
  }
  if (!without || !isHarmed(without))
    return { isWon: false, findings: [about(without ? "safe-anyway" : "untouched"), ...others], advice: "try-nearer" };
  const advice = built.includes("stone") ? "try-trees" : "try-nearer";
  const found = [...gains(evidence, without), ...others.slice(0, 1), ...others.slice(1).slice(-1)];
  // Each cost follows the gain that it came with: first the bank's, and then the flood's.
  const isOfBank = ({ name }: Finding): boolean => /^(stone|trees|works)-held|^erosion/.test(name);
  const findings = isOfBank(found[0]) ? [...found.filter(isOfBank), ...found.filter((one) => !isOfBank(one))] : found;
  return { isWon: true, findings, advice };
}
