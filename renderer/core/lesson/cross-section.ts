import type { CrossSection } from "../events/report.ts";
import { distance, type Point } from "../geometry/geometry.ts";
import { CELL } from "../ground/grid.ts";
import { METRES_PER_UNIT } from "../ground/heights.ts";
import { LEVEE_CREST } from "../landscape/earthworks.ts";
import type { Landscape } from "../landscape/landscape.ts";

/** In widths: how near the slice must pass to a town to show it. */
const TOWN_WITHIN = 2;

/** There must be ground. */
export function crossSection(landscape: Landscape, through: Point): CrossSection {
  const { ground, structures, scale, river, world } = landscape;
  const { grid } = ground!;
  const cell = grid.cellAt(...through);
  const cells = grid.section(grid.sections - 1 - grid.upstreamOfOutlet(cell) / CELL);
  const places = cells.map((one) => grid.centreOf(one));
  const inMetres = (height: number): number => Math.round(100 * scale.height * height) / 100;
  const heights = places.map((at) => landscape.heightAt(at));
  const along = Number(world.portrait);
  const indexOf = (at: Point): number => Math.round((at[1 - along] - places[0][1 - along]) / CELL);
  const beyond = (at: Point): number => at[along] - places[0][along];
  return {
    from: places[0],
    to: places.at(-1)!,
    lengthKm: (distance(places[0], places.at(-1)!) * scale.length * METRES_PER_UNIT) / 1000,
    ground: heights.map(inMetres),
    water: places.map((at, i) => inMetres(heights[i] + landscape.depthAt(at))),
    levees: structures.earthworks
      .ofKind("levee")
      .flatMap(({ points }) => points.filter((at, i) => i > 0 && beyond(at) * beyond(points[i - 1]) < 0).map(indexOf)),
    towns: structures.towns.all
      .filter(({ state, at }) => state !== "lost" && Math.abs(beyond(at)) < TOWN_WITHIN * river.width)
      .map(({ at }) => indexOf(at)),
    pointer: cells.indexOf(cell),
    crest: inMetres(LEVEE_CREST),
  };
}
