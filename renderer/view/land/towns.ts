import roadShader from "#shaders/land/road.glsl";
import townShader from "#shaders/land/town.glsl";
import { buildRibbon, ribbonPath } from "#core/models/ribbon.ts";
import { type Point, type Rectangle, smoothstep } from "#core/geometry/geometry.ts";
import { MAX_FIELD_REACH } from "#core/landscape/towns.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import type { TownShape } from "#core/history/structure-shapes.ts";
import { valueNoise } from "#core/geometry/noise.ts";
import { rgb } from "../colour.ts";
import { LOOK_STYLES } from "../look-shading.ts";
import { Graphics } from "../gl/graphics.ts";
import type { Uniforms } from "../gl/program.ts";

/** In world units. */
export const ROAD_WIDTH = 0.045;
export const ROAD_STEP = 0.2;
/** In half widths. Trees are cleared this far from a road's middle. */
const VERGE = 3;

/** A town's road winds toward the nearer side of the valley, and leaves it when the town is full grown. */
export function roadOf({ id, at, growth }: TownShape, [, , right, bottom]: Rectangle): Point[] {
  const [along, across] = right > bottom ? [0, 1] : [1, 0];
  const outward = Math.sign(at[across]) || 1;
  const length = Math.sqrt(growth) * (Math.min(right, bottom) + 20 - Math.abs(at[across]));
  const wander = (distance: number): number =>
    valueNoise(distance / 7, id, 31) + 0.1 * valueNoise(distance / 2.5, id, 32);
  return Array.from({ length: Math.ceil(length / ROAD_STEP) + 1 }, (_, i) => {
    const point: Point = [...at];
    point[across] += outward * i * ROAD_STEP;
    point[along] += 4 * (wander(i * ROAD_STEP) - wander(0));
    return point;
  });
}

/** For include/town.glsl. */
export function townUniforms({ id, state, fields, growth }: TownShape, riverWidth: number): Uniforms {
  const [u_stranded, u_lost] = [Number(state === "stranded"), Number(state === "lost")];
  return { u_id: id, u_farmland: fields, u_growth: growth, u_stranded, u_lost, u_riverWidth: riverWidth };
}

/** Returns a function that draws each town's houses, fields and road on the land's surface. */
export function compileTowns({ sprites, ribbons }: Graphics): (snapshot: Snapshot) => void {
  const drawTown = sprites.compile(townShader);
  const drawRoad = ribbons.compile(roadShader);
  return ({ structures, riverWidth, world, look }) => {
    const { built } = LOOK_STYLES[look.name];
    const [u_road, u_leaves] = [built.road, built.leaves].map(rgb);
    for (const town of structures.towns) {
      const { at, state, opacity, isReal } = town;
      drawTown({
        sprites: Float32Array.of(...at, opacity),
        radius: (MAX_FIELD_REACH + 1) * riverWidth,
        uniforms: {
          ...townUniforms(town, riverWidth),
          u_road,
          u_wet: smoothstep(0, 0.3, town.waterMetres),
          u_roof: rgb(built.roof),
          u_earth: rgb(built.earth),
          u_crop: rgb(built.crop),
          u_leaves,
          u_fieldOpacity: built.fieldOpacity,
        },
      });
      // An invented road would be taken for a real one.
      if (isReal) continue;
      drawRoad({
        ribbon: buildRibbon(ribbonPath(roadOf(town, world)), { width: ROAD_WIDTH, swell: 0, taper: 0 }),
        extent: VERGE,
        fine: true,
        uniforms: { u_road, u_leaves, u_town: at, u_opacity: opacity * (state === "standing" ? 0.9 : 0.45) },
      });
    }
  };
}
