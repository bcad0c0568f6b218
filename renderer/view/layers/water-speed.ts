import fragment from "../../../shaders/layers/water-speed.glsl";
import { type Rgb, rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";
import { SPEED_COLOURS } from "../../../config/looks.ts";

/** Colours the water by its speed, if `look.speed` is on. */
export const waterSpeedLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile<{ u_slow: Rgb; u_fast: Rgb }>(fragment);
  return ({ snapshot: { river, look }, viewport }) => {
    if (!look.showsSpeed) return;
    const uniforms = { ...viewport, u_slow: rgb(SPEED_COLOURS.slow), u_fast: rgb(SPEED_COLOURS.fast) };
    draw({ ribbon: river, fine: true, blend: "over", uniforms });
  };
};
