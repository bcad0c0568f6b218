import fragment from "#shaders/layers/land.glsl";
import type { Uniforms } from "../gl/program.ts";
import { RenderTarget } from "../gl/render-target.ts";
import type { Layer } from "./layer.ts";

/** The grain changes every third tick, which is about the frame rate of film. */
const TICKS_PER_GRAIN_FRAME = 3;
const GRAIN_FRAMES = 4096;

/** The cached picture of the land, with film grain. */
export const landLayer: Layer = (graphics) => {
  const drawDry = graphics.fullscreen(fragment);
  /** Where dry land changes only every few ticks, the frames between get a copy. */
  let dry: { picture: RenderTarget; key: string } | undefined;
  const drawDryThroughCopy = (uniforms: Uniforms, key: string): void => {
    if (!dry?.picture.fitsCanvas) {
      dry?.picture.dispose();
      dry = { picture: new RenderTarget(graphics.gl), key: "" };
    }
    if (key !== dry.key) {
      dry.key = key;
      dry.picture.bind();
      drawDry({ blend: "replace", uniforms });
      graphics.bindCanvas();
    }
    // Chromium clears a canvas at its first draw in each frame, and does not count a copy as a draw.
    graphics.gl.clear(graphics.gl.COLOR_BUFFER_BIT);
    dry.picture.blit();
  };
  return ({ snapshot, viewport, land, style }) => {
    const { look, tick } = snapshot;
    const [left, , , bottom] = viewport.u_viewBounds;
    const uniforms = {
      ...land.uniforms(style.landFadeTicks),
      u_grain: look.grain * style.grain,
      u_grainFrame: look.calm ? 0 : Math.floor(tick / TICKS_PER_GRAIN_FRAME) % GRAIN_FRAMES,
      u_offset: [Math.round(left / viewport.u_pixelSize), Math.round(-bottom / viewport.u_pixelSize)],
    };
    if (style.landFadeTicks === 1) return drawDry({ blend: "replace", uniforms });
    drawDryThroughCopy(uniforms, `${land.version} ${uniforms.u_grainFrame}`);
  };
};
