// What towns build on the river, which must move with it: bridges and quays. And their lamps.

import bridgeShader from "#shaders/layers/bridge.glsl";
import lampShader from "#shaders/layers/lamps.glsl";
import quayShader from "#shaders/layers/quay.glsl";
import { boundsOf, contains, expand, norm, type Point, type Rectangle, smoothstep } from "#core/geometry/geometry.ts";
import { buildRibbon, HALF_WIDTH_OFFSET, RIBBON_STRIDE, ribbonPath } from "#core/models/ribbon.ts";
import { ROAD_WIDTH, roadOf, townUniforms } from "../land/towns.ts";
import { lamplight } from "../daylight.ts";
import type { Layer } from "./layer.ts";
import { rgb } from "../colour.ts";

/** In world units. A bridge reaches this far over each bank, and its deck is this high. */
const APPROACH = 0.6;
const DECK_HEIGHT = 0.035;
/** A tilted view sees the piers, which are drawn as so many slices. */
const PIER_SLICES = 5;
/** In widths. A town further from the river has no quay. */
const QUAY_WITHIN = 5.5;
/** In points of the river, to each side. */
const QUAY_SPAN = 4;

/** The offsets of a ribbon's points that are in a rectangle. */
function pointsWithin(ribbon: Float32Array, area: Rectangle): number[] {
  const offsets = [];
  for (let at = 0; at < ribbon.length; at += RIBBON_STRIDE)
    if (contains(area, ribbon[at], ribbon[at + 1])) offsets.push(at);
  return offsets;
}

/** The stretch of a road that meets the river. Its marks run from 0 on land to 1 over water. */
function bridgeOf(road: Point[], river: Float32Array): Float32Array | undefined {
  const near = pointsWithin(river, expand(boundsOf(road), 2));
  const marks = road.map(([x, y]) => {
    let fromWater = Infinity;
    for (const at of near)
      fromWater = Math.min(fromWater, norm(river[at] - x, river[at + 1] - y) - river[at + HALF_WIDTH_OFFSET]);
    return smoothstep(APPROACH, 0, fromWater);
  });
  if (!marks.some(Boolean)) return undefined;
  const range = [Math.max(0, marks.findIndex(Boolean) - 1), marks.findLastIndex(Boolean) + 2];
  const path = { ...ribbonPath(road.slice(...range)), mark: marks.slice(...range) };
  return buildRibbon(path, { width: ROAD_WIDTH, swell: 0, taper: 0 });
}

/** The bank that is nearest to a town. It fades out as another reach comes as near, so that it never jumps. */
function quayOf(
  town: Point,
  river: Float32Array,
  riverWidth: number,
): { bank: Float32Array; opacity: number } | undefined {
  const reach = QUAY_WITHIN * riverWidth;
  const away = (at: number): number => norm(river[at] - town[0], river[at + 1] - town[1]);
  const near = pointsWithin(river, expand([...town, ...town], reach)).toSorted((a, b) => away(a) - away(b));
  const [nearest] = near;
  if (near.length === 0) return undefined;
  const rival = near.find((at) => Math.abs(at - nearest) > 4 * QUAY_SPAN * RIBBON_STRIDE);
  const opacity = smoothstep(0, 0.4, Math.min(reach, rival === undefined ? reach : away(rival)) - away(nearest));
  const span = QUAY_SPAN * RIBBON_STRIDE;
  return { bank: river.subarray(Math.max(0, nearest - span), nearest + span + RIBBON_STRIDE), opacity };
}

/** Invented works would be taken for real ones, so a real town has none. */
export const waterfrontLayer: Layer = ({ ribbons }) => {
  const drawBridge = ribbons.compile(bridgeShader);
  const drawQuay = ribbons.compile(quayShader);
  return ({ snapshot: { structures, river, riverWidth, world }, style: { built }, view }) => {
    const colours = { u_road: rgb(built.road), u_roof: rgb(built.roof) };
    for (const town of structures.towns.filter(({ isReal, state }) => !isReal && state !== "lost")) {
      const quay = town.state === "standing" ? quayOf(town.at, river, riverWidth) : undefined;
      if (quay) {
        const uniforms = { ...colours, u_town: town.at, u_opacity: town.opacity * quay.opacity };
        drawQuay({ ribbon: quay.bank, extent: 2, uniforms });
      }
      const ribbon = bridgeOf(roadOf(town, world), river);
      if (!ribbon) continue;
      const slices = view.isTilted ? PIER_SLICES : 1;
      for (let slice = 0; slice <= slices; slice++) {
        const uniforms = { ...colours, u_level: slice / slices, u_opacity: town.opacity };
        drawBridge({ ribbon, extent: 3, height: (DECK_HEIGHT * slice) / slices, uniforms });
      }
    }
  };
};

/** In widths. Lamps light the haze this far from a town's middle. */
const LAMP_REACH = 3;

export const lampLayer: Layer = ({ sprites }) => {
  const draw = sprites.compile(lampShader);
  return ({ snapshot: { structures, riverWidth, look }, style }) => {
    const brightness = style.hasSky ? lamplight(look.sun) : style.townGlow;
    for (const town of brightness > 0 ? structures.towns : []) {
      // A flood puts the lamps out.
      const life = brightness * town.opacity * (town.state === "lost" ? 0 : smoothstep(0.6, 0, town.waterMetres));
      const uniforms = townUniforms(town, riverWidth);
      draw({ sprites: Float32Array.of(...town.at, life), radius: LAMP_REACH * riverWidth, uniforms });
    }
  };
};
