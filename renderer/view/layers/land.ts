import bareShader from "#shaders/layers/bare-land.glsl";
import exactShader from "#shaders/layers/land.glsl";
import projectedShader from "#shaders/layers/projected-land.glsl";
import type { Point } from "#core/geometry/geometry.ts";
import { RenderTarget } from "../gl/render-target.ts";
import { Viewport } from "../gl/viewport.ts";
import type { Layer, LayerInput } from "./layer.ts";
import type { Uniforms } from "../gl/program.ts";

/** The grain changes every third tick, which is about the frame rate of film. */
const TICKS_PER_GRAIN_FRAME = 3;
const GRAIN_FRAMES = 4096;

/** For include/grain.glsl. */
export function grainUniforms({ snapshot: { look, tick }, style, view: { bounds, pixel } }: LayerInput): Uniforms {
  return {
    u_hasGrain: true,
    u_grain: look.grain * style.grain,
    u_grainFrame: look.calm ? 0 : Math.floor(tick / TICKS_PER_GRAIN_FRAME) % GRAIN_FRAMES,
    u_offset: [Math.round(bounds[0] / pixel[0]), Math.round(-bounds[3] / pixel[1])],
  };
}

/** Where a viewport's first pixel is in a window that has the very same pixels. Undefined if it has not. */
function offsetWithin({ camera, bounds, pixel }: Viewport, window: Viewport): Point | undefined {
  const offset: Point = [(bounds[0] - window.bounds[0]) / pixel[0], (window.bounds[3] - bounds[3]) / pixel[1]];
  const isSame =
    JSON.stringify(camera) === JSON.stringify(window.camera) &&
    [0, 1].every(
      (axis) =>
        Math.abs(window.pixel[axis] / pixel[axis] - 1) < 1e-9 &&
        Math.abs(offset[axis] - Math.round(offset[axis])) < 1e-4,
    );
  return isSame ? (offset.map(Math.round) as Point) : undefined;
}

/** The cached pictures of the land, with film grain. Until there is one, the land is bare. */
export const landLayer: Layer = (graphics) => {
  const drawBare = graphics.fullscreen(bareShader);
  const drawExact = graphics.fullscreen(exactShader);
  const drawProjected = graphics.ground(projectedShader);
  /** Where the land changes only every few ticks, the frames between get a copy. */
  let copy: { picture: RenderTarget; source?: object; key?: string } | undefined;
  const throughCopy = (view: Viewport, source: object, key: string, draw: () => void): void => {
    if (String(copy?.picture.size) !== String(view.size)) {
      copy?.picture.dispose();
      copy = { picture: new RenderTarget(graphics.gl, view.size) };
    }
    if (source !== copy!.source || key !== copy!.key) {
      Object.assign(copy!, { source, key });
      graphics.bind(view, copy!.picture);
      draw();
    }
    graphics.bind(view);
    // Chromium clears a canvas at its first draw in each frame, and does not count a copy as a draw.
    graphics.gl.clear(graphics.gl.COLOR_BUFFER_BIT);
    copy!.picture.blit();
  };
  return (input) => {
    const { snapshot, view, viewport, target, land, style } = input;
    const fadeTicks = style.landFadeTicks;
    // The relief adds the grain to a tilted view.
    const grain = { ...grainUniforms(input), u_hasGrain: !target };
    const bare = { ...grain, u_worldCorner: snapshot.world.slice(2) };
    const isFadingIn = land[0]?.opacity < 1;
    const window = land.length === 1 && !isFadingIn ? land[0].window : undefined;
    const offset = window && offsetWithin(viewport, window.viewport);
    if (land.length > 0 && !offset) {
      if (isFadingIn) drawBare({ blend: "replace", uniforms: bare });
      for (const [i, shown] of land.entries()) {
        const uniforms = {
          ...grain,
          ...shown.window.uniforms(),
          u_opacity: shown.opacity,
          u_isLowest: i === 0,
        };
        drawProjected({ uniforms, blend: i === 0 && !isFadingIn ? "replace" : "over" });
      }
      return;
    }
    const draw = (): void =>
      window
        ? drawExact({
            blend: "replace",
            uniforms: { ...grain, ...window.uniforms(fadeTicks), u_firstTexel: offset },
          })
        : drawBare({ blend: "replace", uniforms: bare });
    if (target || fadeTicks === 1) return draw();
    const key = JSON.stringify([
      view.key,
      window?.uniforms(fadeTicks).u_cycles,
      window?.version ?? snapshot.look.palette,
      grain,
    ]);
    throughCopy(view, window ?? drawBare, key, draw);
  };
};
