import { UNBUILT_RIVER_COLOUR } from "#config/look-colours.ts";
import { smoothstep } from "#core/geometry/geometry.ts";
import { buildRibbon, ribbonPath } from "#core/models/ribbon.ts";
import type { RealRiver } from "#core/real-river/real-river.ts";
import { readableTextColour, rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";
import courseOutlineShader from "#shaders/layers/course-outline.glsl";
import ghostShader from "#shaders/layers/ghost.glsl";
import unbuiltRiverShader from "#shaders/layers/unbuilt-river.glsl";

/** Loops that have been cut off, fading away. */
export const ghostLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile(ghostShader);
  return ({ snapshot }) => {
    for (const { ribbon, opacity } of snapshot.ghosts) draw({ ribbon, uniforms: { u_opacity: opacity } });
  };
};

/** In a "what if", the river as it would be without some earthworks. The real water hides it where the two agree. */
export const unbuiltRiverLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile(unbuiltRiverShader);
  return ({ snapshot: { unbuiltRivers } }) => {
    for (const ribbon of unbuiltRivers) draw({ ribbon, uniforms: { u_colour: rgb(UNBUILT_RIVER_COLOUR) } });
  };
};

const OPACITY = 0.7;
const FADE_IN_YEARS = 5;
/** In half widths. It leaves room for the line, which is centred on the bank. */
const EXTENT = 1.6;

/** The banks of a real river's last known course, which stay as the river moves off. */
export const courseOutlineLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile(courseOutlineShader);
  let built: { realRiver: RealRiver; ribbon: Float32Array } | undefined;
  return ({ snapshot: { look, years }, history: { realRiver } }) => {
    if (!realRiver) return;
    const { outline, placement, firstYear, lastYear } = realRiver;
    if (built?.realRiver !== realRiver)
      built = { realRiver, ribbon: buildRibbon(ribbonPath(outline), { width: placement.scale, swell: 0, taper: 0 }) };
    draw({
      ribbon: built.ribbon,
      extent: EXTENT,
      uniforms: {
        u_text: rgb(readableTextColour(look.palette)),
        u_opacity: OPACITY * smoothstep(0, FADE_IN_YEARS, firstYear + years - lastYear),
      },
    });
  };
};
