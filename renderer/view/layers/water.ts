import fragment from "../../../shaders/layers/water.glsl";
import type { PaletteUniforms } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** Ticks for a streak of current to appear, travel and fade. */
const FLOW_CYCLE = 54;
const CALM_SLOWDOWN = 3;

/** The river itself, and any chutes that a flood is opening. */
export const waterLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile<PaletteUniforms & { u_flow: number; u_feather: number }>(fragment);
  return ({ snapshot: { river, chutes, tick, look }, viewport, colours, style }) => {
    const phase = ((look.calm ? tick / CALM_SLOWDOWN : tick) % FLOW_CYCLE) / FLOW_CYCLE;
    const uniforms = { ...viewport, ...colours, u_flow: phase, u_feather: style.feather };
    draw({ ribbon: river, fine: true, blend: "over", uniforms });
    for (const chute of chutes) draw({ ribbon: chute, blend: "over", uniforms });
  };
};
