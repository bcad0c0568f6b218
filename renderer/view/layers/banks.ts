import { compileForEachLook } from "../look-shading.ts";
import type { Layer } from "./layer.ts";

/** What lies along the river's edges: sand bars, cut banks, and the glow or shadow that makes it stand out. */
export const bankLayer: Layer = ({ ribbons }) => {
  const draws = compileForEachLook("banks", (fragment) => ribbons.compile(fragment));
  return ({ snapshot: { river, look }, style }) =>
    draws[look.name]({
      ribbon: river,
      fine: true,

      ...style.banks,
      uniforms: { u_shine: style.shine, u_shadow: style.shadow, u_hasBanks: Number(style.drawsLand) },
    });
};
