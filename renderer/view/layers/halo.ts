import fragment from "../../../shaders/layers/halo.glsl";
import type { PaletteUniforms } from "../colour.ts";
import type { Layer } from "./layer.ts";

interface Uniforms extends PaletteUniforms {
  u_flood: number;
  u_shine: number;
  u_shadow: number;
  u_casing: number;
}

/** The glow or shadow on the river's banks, and the flood water over them. */
export const haloLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile<Uniforms>(fragment);
  return ({ snapshot: { river, flood }, viewport, colours, style }) =>
    draw({
      ribbon: river,
      fine: true,
      soft: true,
      extent: 3.6 + 2 * flood,
      blend: "over",
      uniforms: {
        ...viewport,
        ...colours,
        u_flood: flood,
        u_shine: style.shine,
        u_shadow: style.shadow,
        u_casing: style.casing,
      },
    });
};
