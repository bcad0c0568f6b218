import rippleShader from "#shaders/layers/ripple.glsl";
import rockShader from "#shaders/layers/rock.glsl";
import sparkShader from "#shaders/layers/spark.glsl";
import { visitorColours } from "#core/picture/look.ts";
import { type PaletteUniforms, type Rgb, rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** The burst of particles at a cutoff. */
export const sparkLayer: Layer = ({ sprites }) => {
  const draw = sprites.compile<{ u_spark: Rgb; u_asInk: number }>(sparkShader);
  return ({ snapshot, viewport, colours, style }) =>
    draw({
      sprites: style.hasSparks ? snapshot.sparks : new Float32Array(),
      radius: 0.6,
      blend: "over",
      uniforms: { ...viewport, u_spark: colours.u_spark, u_asInk: Number(style.onPaper) },
    });
};

/** A rock under each tagged object on a touch table. */
export const rockLayer: Layer = ({ sprites }) => {
  const draw = sprites.compile<PaletteUniforms>(rockShader);
  return ({ snapshot, viewport, colours }) =>
    draw({ ...snapshot.rocks, blend: "over", uniforms: { ...viewport, ...colours } });
};

/** A ring around each finger on this view, and a spreading ripple at each recent tap. */
export const rippleLayer: Layer = ({ sprites }) => {
  const draw = sprites.compile<{ u_visitor: Rgb }>(rippleShader);
  return ({ snapshot, fingers, viewport }) => {
    const rings = [...snapshot.ripples, ...fingers.map((at) => ({ at, life: 1, colour: 0 }))];
    for (const [index, hex] of visitorColours(snapshot.look).entries())
      draw({
        sprites: Float32Array.from(rings.flatMap(({ at, life, colour }) => (colour === index ? [...at, life] : []))),
        radius: 4,
        blend: "over",
        uniforms: { ...viewport, u_visitor: rgb(hex) },
      });
  };
};
