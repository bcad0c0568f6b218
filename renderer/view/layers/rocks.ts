import fragment from "../../../shaders/layers/rock.glsl";
import type { PaletteUniforms } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** A rock under each tagged object on a touch table. */
export const rockLayer: Layer = ({ sprites }) => {
  const draw = sprites.compile<PaletteUniforms>(fragment);
  return ({ snapshot, viewport, colours }) =>
    draw({ ...snapshot.rocks, blend: "over", uniforms: { ...viewport, ...colours } });
};
