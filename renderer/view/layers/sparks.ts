import fragment from "../../../shaders/layers/spark.glsl";
import type { Rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** The burst of particles at a cutoff. */
export const sparkLayer: Layer = ({ sprites }) => {
  const draw = sprites.compile<{ u_spark: Rgb; u_asInk: number }>(fragment);
  return ({ snapshot, viewport, colours, style }) =>
    draw({
      sprites: style.hasSparks ? snapshot.sparks : new Float32Array(),
      radius: 0.6,
      blend: "over",
      uniforms: { ...viewport, u_spark: colours.u_spark, u_asInk: Number(style.onPaper) },
    });
};
