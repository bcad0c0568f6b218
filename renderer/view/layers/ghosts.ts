import fragment from "../../../shaders/layers/ghost.glsl";
import type { Rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** Loops that have been cut off, fading away. */
export const ghostLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile<{ u_colour: Rgb; u_visitors: number[]; u_opacity: number }>(fragment);
  return ({ snapshot, viewport, colours }) => {
    for (const { ribbon, opacity } of snapshot.ghosts)
      draw({
        ribbon,
        blend: "over",
        uniforms: { ...viewport, u_visitors: colours.u_visitors, u_colour: colours.u_lake, u_opacity: opacity },
      });
  };
};
