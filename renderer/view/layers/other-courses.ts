import { UNBUILT_RIVER_COLOUR } from "#config/looks.ts";
import courseOutlineShader from "#shaders/layers/course-outline.glsl";
import ghostShader from "#shaders/layers/ghost.glsl";
import unbuiltRiverShader from "#shaders/layers/unbuilt-river.glsl";
import { smoothstep } from "#core/geometry/geometry.ts";
import { buildRibbon, ribbonPath } from "#core/models/ribbon.ts";
import type { RealRiver } from "#core/real-river/real-river.ts";
import { readableTextColour, type Rgb, rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** Loops that have been cut off, fading away. */
export const ghostLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile<{ u_colour: Rgb; u_visitors: number[]; u_opacity: number }>(ghostShader);
  return ({ snapshot, viewport, colours }) => {
    for (const { ribbon, opacity } of snapshot.ghosts)
      draw({
        ribbon,
        blend: "over",
        uniforms: { ...viewport, u_visitors: colours.u_visitors, u_colour: colours.u_lake, u_opacity: opacity },
      });
  };
};

/** In a "what if", the river as it would be with no levee or ditch. The real water hides it where the two agree. */
export const unbuiltRiverLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile<{ u_colour: Rgb }>(unbuiltRiverShader);
  return ({ snapshot: { whatIf }, viewport }) => {
    if (whatIf)
      draw({ ribbon: whatIf.river, blend: "over", uniforms: { ...viewport, u_colour: rgb(UNBUILT_RIVER_COLOUR) } });
  };
};

const OPACITY = 0.7;
const FADE_IN_YEARS = 5;
/** In half widths. It leaves room for the line, which is centred on the bank. */
const EXTENT = 1.6;

/** The banks of a real river's last known course, which stay as the river moves off. */
export const courseOutlineLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile<{ u_text: Rgb; u_ground: Rgb; u_opacity: number }>(courseOutlineShader);
  let built: { realRiver: RealRiver; ribbon: Float32Array } | undefined;
  return ({ snapshot: { look, years }, realRiver, viewport }) => {
    if (!realRiver) return;
    const { outline, placement, firstYear, lastYear } = realRiver;
    if (built?.realRiver !== realRiver)
      built = { realRiver, ribbon: buildRibbon(ribbonPath(outline), { width: placement.scale, swell: 0, taper: 0 }) };
    draw({
      ribbon: built.ribbon,
      extent: EXTENT,
      blend: "over",
      uniforms: {
        ...viewport,
        u_text: rgb(readableTextColour(look.palette)),
        u_ground: rgb(look.palette.ground),
        u_opacity: OPACITY * smoothstep(0, FADE_IN_YEARS, firstYear + years - lastYear),
      },
    });
  };
};
