import roadFragment from "#shaders/layers/road.glsl";
import fragment from "#shaders/layers/town.glsl";
import { type Point, type Rectangle, smoothstep } from "#core/geometry/geometry.ts";
import { valueNoise } from "#core/geometry/noise.ts";
import type { TownShape } from "#core/history/structure-shapes.ts";
import { MAX_FIELD_REACH } from "#core/landscape/towns.ts";
import { buildRibbon, ribbonPath } from "#core/models/ribbon.ts";
import { rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** In world units. */
const ROAD_WIDTH = 0.16;
const ROAD_STEP = 0.8;

/** A town's road winds toward the nearer side of the valley, and reaches it when the town is full grown. */
function roadOf({ id, at, growth }: TownShape, [, , right, bottom]: Rectangle): Point[] {
  const [along, across] = right > bottom ? [0, 1] : [1, 0];
  const outward = Math.sign(at[across]) || 1;
  const length = Math.sqrt(growth) * (Math.min(right, bottom) + 2 - Math.abs(at[across]));
  const wander = (distance: number): number =>
    valueNoise(distance / 7, id, 31) + 0.2 * valueNoise(distance / 2.5, id, 32);
  return Array.from({ length: Math.ceil(length / ROAD_STEP) + 1 }, (_, i) => {
    const point: Point = [...at];
    point[across] += outward * i * ROAD_STEP;
    point[along] += 4 * (wander(i * ROAD_STEP) - wander(0));
    return point;
  });
}

const towns =
  (roofsOnly: boolean): Layer =>
  ({ sprites, ribbons }) => {
    const draw = sprites.compile(fragment);
    const drawRoad = ribbons.compile(roadFragment);
    return ({ snapshot: { structures, riverWidth, world, flood }, style: { built } }) => {
      for (const town of roofsOnly && !flood ? [] : structures.towns) {
        const { id, at, state, fields, growth, opacity, isReal } = town;
        const u_road = rgb(built.road);
        // An invented road would be taken for a real one.
        if (!isReal && !roofsOnly)
          drawRoad({
            ribbon: buildRibbon(ribbonPath(roadOf(town, world)), { width: ROAD_WIDTH, swell: 0, taper: 0 }),
            uniforms: { u_road, u_opacity: opacity * (state === "standing" ? 0.8 : 0.4) },
          });
        draw({
          sprites: Float32Array.of(...at, opacity),
          radius: (MAX_FIELD_REACH + 1) * riverWidth,
          uniforms: {
            u_road,
            u_id: id,
            u_roofsOnly: Number(roofsOnly),
            u_wet: smoothstep(0, 0.3, town.waterMetres),
            u_farmland: fields,
            u_growth: growth,
            u_stranded: Number(state === "stranded"),
            u_lost: Number(state === "lost"),
            u_riverWidth: riverWidth,
            u_roof: rgb(built.roof),
            u_earth: rgb(built.earth),
            u_crop: rgb(built.crop),
            u_fieldOpacity: built.fieldOpacity,
          },
        });
      }
    };
  };

/** Each town's houses, fields and road. The river and any flood are drawn over them. */
export const townLayer = towns(false);
/** Their roofs again, which stand out of a flood. */
export const floodedTownLayer = towns(true);
