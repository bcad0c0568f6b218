import { SPEED_COLOURS } from "#config/look-colours.ts";
import { LAKE_LIFE } from "#core/river/lake-life.ts";
import { rgb } from "../colour.ts";
import { compileForEachLook } from "../look-shading.ts";
import type { Layer } from "./layer.ts";
import waterSpeedShader from "#shaders/layers/water-speed.glsl";
import type { Look } from "#core/picture/look.ts";

/** Ticks for a streak of current to appear, travel and fade. */
const FLOW_CYCLE = 54;
const CALM_SLOWDOWN = 3;
/** In half widths. The water's edge can be a little outside the bank, where it is ragged. */
const EXTENT = 1.15;

/** It repeats from 0 to 1. */
export function flowPhase(tick: number, { calm }: Look): number {
  return ((calm ? tick / CALM_SLOWDOWN : tick) % FLOW_CYCLE) / FLOW_CYCLE;
}

/** The river, the chutes that a flood is opening, and the loops whose current is still dying away. */
export const waterLayer: Layer = ({ ribbons }) => {
  const draws = compileForEachLook("water", (fragment) => ribbons.compile(fragment));
  return ({ snapshot: { river, chutes, ghosts, tick, look, flood }, style, land, farRivers, isHurried }) => {
    const window = {
      ...land[0]?.window.uniforms(),
      u_hasWindow: Number(land.length > 0),
      ...(isHurried && { u_isClose: false }),
    };
    const draw = (ribbon: Float32Array, life: number): void => {
      // A cut-off loop's current slows to a stop, so its animation falls further and further behind.
      const flowTick = tick - LAKE_LIFE.stillAt * (1 - life - (1 - life ** 3) / 3);
      const uniforms = {
        ...window,
        u_flow: flowPhase(flowTick, look),
        u_life: life,
        u_level: flood?.level ?? 0,
        u_feather: style.feather,
      };
      draws[look.name]({
        ribbon,
        fine: ribbon === river || farRivers.includes(ribbon),
        extent: look.name === "aerial" ? EXTENT : 1,
        uniforms,
      });
    };
    if (style.drawsLand) for (const { ribbon, life } of ghosts) draw(ribbon, life);
    for (const ribbon of [...farRivers, ...chutes]) draw(ribbon, 1);
    draw(river, 1);
  };
};

/** Colours the water by its speed, if `look.speed` is on. */
export const waterSpeedLayer: Layer = ({ ribbons }) => {
  const draw = ribbons.compile(waterSpeedShader);
  return ({ snapshot: { river, look } }) => {
    if (!look.showsSpeed) return;
    const uniforms = { u_slow: rgb(SPEED_COLOURS.slow), u_fast: rgb(SPEED_COLOURS.fast) };
    draw({ ribbon: river, fine: true, uniforms });
  };
};
