import fragment from "../../../shaders/layers/land.glsl";
import type { Viewport } from "../gl/program.ts";
import type { Layer } from "./layer.ts";

/** The grain changes every third tick, which is about the frame rate of film. */
const TICKS_PER_GRAIN_FRAME = 3;
const GRAIN_FRAMES = 4096;

interface Uniforms extends Viewport {
  u_picture: WebGLTexture;
  u_grain: number;
  u_grainFrame: number;
  u_offset: [number, number];
}

/** The cached picture of the land, with film grain. */
export const landLayer: Layer = (graphics) => {
  const draw = graphics.fullscreen<Uniforms>(fragment);
  return ({ snapshot: { look, tick }, viewport, land }) => {
    const [left, , , bottom] = viewport.u_viewBounds;
    draw({
      blend: "replace",
      uniforms: {
        ...viewport,
        u_picture: land,
        u_grain: look.grain,
        u_grainFrame: look.calm ? 0 : Math.floor(tick / TICKS_PER_GRAIN_FRAME) % GRAIN_FRAMES,
        u_offset: [Math.round(left / viewport.u_pixelSize), Math.round(-bottom / viewport.u_pixelSize)],
      },
    });
  };
};
