import fragment from "#shaders/layers/flood.glsl";
import { WATER_KEYFRAME_INTERVAL } from "#core/water/keyframe.ts";
import { FloodTextures } from "../land/flood-textures.ts";
import type { Layer } from "./layer.ts";

/** Ticks for a streak on the water to appear, travel and fade. */
const FLOW_CYCLE = 90;

/** Floodwater over the land, and the silt that it leaves. */
export const floodLayer: Layer = (graphics) => {
  const draw = graphics.ground(fragment);
  const textures = new FloodTextures(graphics.gl);
  return ({ snapshot: { tick, shownTick, look }, history, land, style }) => {
    // One keyframe behind, so that there is always a later one to move toward.
    const water = textures.uniforms(history, shownTick - WATER_KEYFRAME_INTERVAL);
    if (!water || land.length === 0) return;
    const cycle = look.calm ? 3 * FLOW_CYCLE : FLOW_CYCLE;
    const own = { u_flow: (tick % cycle) / cycle, u_opacity: style.floodOpacity, u_streaks: style.floodStreaks };
    draw({ uniforms: { ...water, ...land[0].window.uniforms(), ...own } });
  };
};
