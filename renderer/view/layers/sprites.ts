import rippleShader from "#shaders/layers/ripple.glsl";
import rockShader from "#shaders/layers/rock.glsl";
import sparkShader from "#shaders/layers/spark.glsl";
import { visitorColours } from "#core/picture/look.ts";
import { rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** The burst of particles at a cutoff. */
export const sparkLayer: Layer = ({ sprites }) => {
  const draw = sprites.compile(sparkShader);
  return ({ snapshot, style, view }) =>
    draw({
      sprites: style.hasSparks ? snapshot.sparks : new Float32Array(),
      radius: 0.6 / Math.sqrt(view.camera.zoom),
    });
};

/** A rock under each tagged object on a touch table. */
export const rockLayer: Layer = ({ sprites }) => {
  const draw = sprites.compile(rockShader);
  return ({ snapshot }) => draw(snapshot.rocks);
};

/** A ring around each finger on this view, and a spreading ripple at each recent tap. */
export const rippleLayer: Layer = ({ sprites }) => {
  const draw = sprites.compile(rippleShader);
  return ({ snapshot, fingers, view }) => {
    const rings = [...snapshot.ripples, ...fingers.map((at) => ({ at, life: 1, colour: 0 }))];
    for (const [index, hex] of visitorColours(snapshot.look).entries())
      draw({
        sprites: Float32Array.from(rings.flatMap(({ at, life, colour }) => (colour === index ? [...at, life] : []))),
        radius: 4 / view.camera.zoom,
        uniforms: { u_visitor: rgb(hex) },
      });
  };
};
