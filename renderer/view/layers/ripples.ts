import fragment from "../../../shaders/layers/ripple.glsl";
import type { Rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** A ring around each finger on this view, and a spreading ripple at each recent tap. */
export const rippleLayer: Layer = ({ sprites }) => {
  const draw = sprites.compile<{ u_visitor: Rgb }>(fragment);
  return ({ snapshot, fingers, viewport, colours }) =>
    draw({
      sprites: Float32Array.of(...snapshot.ripples, ...fingers.flatMap((finger) => [...finger, 1])),
      radius: 4,
      blend: "over",
      uniforms: { ...viewport, u_visitor: colours.u_visitor },
    });
};
