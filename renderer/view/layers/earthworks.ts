import fragment from "#shaders/layers/earthwork.glsl";
import type { EarthworkShape } from "#core/history/structure-shapes.ts";
import { buildRibbon, ribbonPath } from "#core/models/ribbon.ts";
import { rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** In river widths. */
const WIDTHS = { levee: 0.85, ditch: 0.5 };
/** In half widths. It leaves room for a shadow. */
const EXTENT = 1.6;
const UNFINISHED_OPACITY = 0.6;

/** Levees and ditches, and those that a finger is still drawing. */
export const earthworkLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile(fragment);
  return ({ snapshot: { look, structures, heldTools, riverWidth }, style }) => {
    const unfinished = heldTools
      .filter(({ tool }) => tool !== "town")
      .map(({ tool, stroke }): EarthworkShape => ({
        kind: tool === "dig" ? "ditch" : "levee",
        points: stroke,
        wear: 0,
        opacity: UNFINISHED_OPACITY,
      }));
    for (const { kind, points, wear, opacity } of [...structures.earthworks, ...unfinished]) {
      if (points.length < 2) continue;
      draw({
        ribbon: buildRibbon(ribbonPath(points), { width: WIDTHS[kind] * riverWidth, swell: 0, taper: 1 }),
        extent: EXTENT,
        uniforms: {
          u_top: rgb(kind === "ditch" ? look.palette.river : style.built.road),
          u_side: rgb(style.built.earth),
          u_isDitch: Number(kind === "ditch"),
          u_wear: wear,
          u_opacity: opacity,
        },
      });
    }
  };
};
