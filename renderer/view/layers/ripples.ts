import fragment from "../../../shaders/layers/ripple.glsl";
import { type Rgb, rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";
import { visitorColours } from "../../core/picture/look.ts";

/** A ring around each finger on this view, and a spreading ripple at each recent tap. */
export const rippleLayer: Layer = ({ sprites }) => {
  const draw = sprites.compile<{ u_visitor: Rgb }>(fragment);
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
