import { LOOKS } from "../../../config/looks.ts";
import fragment from "../../../shaders/layers/ghost.glsl";
import { mixColours, type Rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";

const MIN_VISIBLE_OPACITY = 0.004;

/** Loops that have just been cut off. Over a floodplain, a ghost fades quickly from the river's colour into its lake. */
export const ghostLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile<{ u_colour: Rgb; u_visitor: Rgb; u_opacity: number }>(fragment);
  return ({ snapshot, viewport, colours }) => {
    const { floodplain } = LOOKS[snapshot.look.name];
    for (const { ribbon, opacity, life } of snapshot.ghosts) {
      const afterglow = floodplain ? life ** 10 : 0;
      if (floodplain && afterglow < MIN_VISIBLE_OPACITY) continue;
      draw({
        ribbon,
        blend: "over",
        uniforms: {
          ...viewport,
          u_visitor: colours.u_visitor,
          u_colour: mixColours(colours.u_lake, colours.u_river, afterglow),
          u_opacity: floodplain ? 0.9 * afterglow : opacity,
        },
      });
    }
  };
};
