// A lesson's "what if", as the class sees it.
import { z } from "zod";
import { count, listOf, pointSchema } from "../basics/state-schemas.ts";
import { ticks } from "../basics/ticks.ts";
import type { Comparison } from "../events/report.ts";
import { distance, type Point } from "../geometry/geometry.ts";
import type { Landscape } from "../landscape/landscape.ts";
import type { WhatIf } from "../landscape/what-if.ts";

/** In widths. A ditch across a bend can be a whole bend away from the town that it is meant to save. */
const TOWN_WITHIN = 20;
const READING_INTERVAL = ticks(0.4);

export const comparisonSchema = z.object({
  /** The ticks in which the years have run since it was asked for. */
  calmTicks: count,
  /** The latest flood at one place: its hours, and the depth in metres with the earthworks and without. */
  graph: z.object({ name: z.string(), at: pointSchema, readings: listOf(z.array(z.number())) }).optional(),
});
export type ComparisonState = z.output<typeof comparisonSchema>;

/** The town near an earthwork, so that different ways to save it are counted over the same land. Or else its own middle. */
export function comparisonCentre({ river, structures }: Landscape, line: readonly Point[]): Point {
  const middle = line[line.length >> 1];
  return structures.towns.nearest(middle, TOWN_WITHIN * river.width)?.at ?? middle;
}

export function comparisonOf(whatIf: WhatIf, { graph }: ComparisonState): Comparison {
  const { centre, years } = whatIf.state;
  const [built, unbuilt] = whatIf.outcomes.map(({ landLostKm2, lengthKm, fates }) => {
    const town = fates.find(({ at }) => distance(at, centre) === 0);
    return { landLostKm2, lengthKm, town, waterMetres: town?.waterMetres ?? 0 };
  });
  return { years, built, unbuilt, graph: graph && { name: graph.name, readings: graph.readings } };
}

/** Call on each tick. A flood is read at the `gauge` that stands when it begins, or else at the centre. */
export function readFlood(
  state: ComparisonState,
  landscape: Landscape,
  whatIf: WhatIf,
  gauge: { name: string; at: Point } | undefined,
): void {
  const { floods, scale, structures } = landscape;
  if (!floods.flood || floods.flood.isOver) return;
  const { age, hours } = floods.flood.state;
  const { centre } = whatIf.state;
  if (age === 1 || !state.graph)
    state.graph = {
      ...(gauge ?? { name: structures.towns.nearest(centre, 1e-6)?.name ?? "", at: centre }),
      readings: [],
    };
  const { at, readings } = state.graph;
  // A flood that is held at its crest would fill the graph.
  if (age % READING_INTERVAL === 1 && readings.at(-1)?.[0] !== hours * scale.time)
    readings.push([hours * scale.time, ...[landscape, whatIf.unbuilt].map((one) => scale.height * one.depthAt(at))]);
}
