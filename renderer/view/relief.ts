import reliefShader from "#shaders/effects/relief.glsl";
import skyShader from "#shaders/effects/sky.glsl";
import { clamp, smoothstep } from "#core/geometry/geometry.ts";
import { grainUniforms } from "./layers/land.ts";
import type { LayerInput } from "./layers/layer.ts";
import { RenderTarget } from "./gl/render-target.ts";
import { Viewport } from "./gl/viewport.ts";
import { type FullscreenPass, Graphics } from "./gl/graphics.ts";

/** The most steps that a pixel takes in search of what stands in front of it. With fewer, tall things have stepped sides. */
const MAX_STEPS = { hurried: 4, software: 16, gpu: 40, still: 96 };
/** In degrees. Haze grows with the tilt up to this, so that a view from above is clear and no move begins with a jump. */
const FULLY_HAZY_TILT = 72;

/** Turns a flat picture of the land, as a tilted camera sees it, into one with height, haze and a sky. */
export class Relief {
  readonly #drawRelief: FullscreenPass;
  readonly #drawSky: FullscreenPass;
  #flat: RenderTarget | undefined;

  constructor(private readonly graphics: Graphics) {
    this.#drawRelief = graphics.fullscreen(reliefShader);
    this.#drawSky = graphics.fullscreen(skyShader);
  }

  /** What to draw the flat picture on. A view from straight above needs none. */
  targetFor(viewport: Viewport): RenderTarget | undefined {
    if (viewport.isTilted && String(this.#flat?.size) === String(viewport.size)) return this.#flat;
    this.#flat?.dispose();
    return (this.#flat = viewport.isTilted
      ? new RenderTarget(this.graphics.gl, viewport.size, { hasShape: true })
      : undefined);
  }

  /** Draws it on the canvas. */
  draw(input: LayerInput, isStill: boolean): void {
    const { graphics } = this;
    const { view, viewport, target } = input;
    const { camera, bounds, pixel, size } = view;
    if (!target) return;
    const [forwardX, forwardY] = camera.forward;
    const { sinTilt, cosTilt, focalLength } = camera;
    const uniforms = {
      ...grainUniforms(input),
      u_flat: target.texture,
      u_flatShape: target.shape,
      u_rowsBelow: viewport.size[1] - size[1],
      u_maxSteps: MAX_STEPS[isStill ? "still" : input.isHurried ? "hurried" : graphics.isSlow ? "software" : "gpu"],
      u_hasFaces: !input.isHurried,
      // By columns: the ray's change for each unit right and down the picture, and the ray through its middle.
      u_toRay: [-forwardY, forwardX, 0, -forwardX * cosTilt, -forwardY * cosTilt, -sinTilt]
        .map((value) => value / focalLength)
        .concat(forwardX * sinTilt, forwardY * sinTilt, -cosTilt),
      u_rowsPerHeight: (camera.zoom * sinTilt) / pixel[1],
      u_nearnessPerRow: (pixel[1] * sinTilt) / (cosTilt * focalLength),
      u_cosTilt: cosTilt,
      u_hazes: camera.distance / camera.hazeDistance,
      u_haziness: smoothstep(0, FULLY_HAZY_TILT, camera.pose.tilt),
    };
    // The last row of land is only partly drawn.
    const landRows = clamp(Math.floor((bounds[3] - camera.farRow) / pixel[1]) - 1, 0, size[1]);
    graphics.bind(view);
    graphics.clipped([0, 0, size[0], landRows], () => this.#drawRelief({ uniforms, blend: "replace" }));
    graphics.clipped([0, landRows, size[0], size[1] - landRows], () => this.#drawSky({ uniforms, blend: "replace" }));
  }
}
