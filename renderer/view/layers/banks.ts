import type { PaletteUniforms } from "../colour.ts";
import { compileForEachLook } from "../look-styles.ts";
import type { Layer } from "./layer.ts";

interface Uniforms extends PaletteUniforms {
  u_level: number;
  u_shine: number;
  u_shadow: number;
  u_onPaper: number;
  u_hasBanks: number;
}

/** What lies along the river's edges: sand bars, cut banks, and the glow or shadow that makes it stand out. */
export const bankLayer: Layer = ({ ribbons }) => {
  const draws = compileForEachLook("banks", (fragment) => ribbons.compile<Uniforms>(fragment));
  return ({ snapshot: { river, flood, look }, viewport, colours, style }) =>
    draws[look.name]({
      ribbon: river,
      fine: true,

      ...style.banks,
      blend: "over",
      uniforms: {
        ...viewport,
        ...colours,
        u_level: flood,
        u_shine: style.shine,
        u_shadow: style.shadow,
        u_onPaper: Number(style.onPaper),
        u_hasBanks: Number(style.drawsLand),
      },
    });
};
