import { compileForEachLook } from "../look-shading.ts";
import type { Layer } from "./layer.ts";
import { flowPhase } from "./water.ts";

/** What lies along the river's edges: sand bars, cut banks, and the glow or shadow that makes it stand out. */
export const bankLayer: Layer = ({ ribbons }) => {
  const draws = compileForEachLook("banks", (fragment) => ribbons.compile(fragment));
  return ({ snapshot: { river, look, tick }, style, farRivers, isHurried }) => {
    const uniforms = {
      u_shine: style.shine,
      u_shadow: style.shadow,
      u_hasBanks: Number(style.drawsLand),
      u_flow: flowPhase(tick, look),
      ...(isHurried && { u_isClose: false }),
    };
    for (const ribbon of [...farRivers, river]) draws[look.name]({ ribbon, fine: true, ...style.banks, uniforms });
  };
};
