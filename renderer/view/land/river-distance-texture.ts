import { createTexture, setTextureFromArray } from "twgl.js";
import { expand, norm, type Rectangle } from "#core/geometry/geometry.ts";
import { RIBBON_STRIDE } from "#core/models/ribbon.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import type { Uniforms } from "../gl/program.ts";

/** In world units. A river this far outside the world can still flood it. */
const MARGIN = 12;
const FAR = 100;
/** A loop that is cut off counts as further and further away, up to this many widths, so its flood drains slowly. */
const DRAINED_DISTANCE = 10;

/** One sweep of a chamfer distance transform: forward if `direction` is 1, and backward if it is -1. */
function sweep(distances: Float32Array, columns: number, direction: 1 | -1): void {
  const row = direction * columns;
  const count = distances.length - columns - 1;
  for (let n = 0, i = direction > 0 ? columns + 1 : count - 1; n < count; n++, i += direction) {
    const straight = Math.min(distances[i - direction], distances[i - row]) + 1;
    const diagonal = Math.min(distances[i - row - 1], distances[i - row + 1]) + Math.SQRT2;
    distances[i] = Math.min(distances[i], straight, diagonal);
  }
}

/** The distance to the river, with one texel for each world unit. It decides how far a flood has spread. */
export class RiverDistanceTexture {
  readonly #texture: WebGLTexture;
  #distances = new Float32Array();

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#texture = createTexture(gl, { minMag: gl.LINEAR, wrap: gl.CLAMP_TO_EDGE, width: 1, height: 1 });
  }

  uniforms({ river, ghosts, riverWidth, world }: Snapshot): Uniforms {
    const bounds = expand(world, MARGIN).map(Math.round) as Rectangle;
    const [left, top, right, bottom] = bounds;
    const [width, height] = [right - left, bottom - top];
    if (this.#distances.length !== width * height) this.#distances = new Float32Array(width * height);
    const distances = this.#distances.fill(FAR);
    // The four texels around each point get their exact distance, so that the flood moves smoothly with the river.
    const addRibbon = (ribbon: Float32Array, extra: number): void => {
      for (let at = 0; at < ribbon.length; at += RIBBON_STRIDE) {
        const x = ribbon[at] - left - 0.5;
        const y = ribbon[at + 1] - top - 0.5;
        if (x < 0 || y < 0 || x >= width - 1 || y >= height - 1) continue;
        for (let corner = 0; corner < 4; corner++) {
          const column = Math.floor(x) + (corner & 1);
          const row = Math.floor(y) + (corner >> 1);
          const cell = row * width + column;
          distances[cell] = Math.min(distances[cell], extra + norm(column - x, row - y));
        }
      }
    };
    addRibbon(river, 0);
    for (const { ribbon, life } of ghosts) addRibbon(ribbon, DRAINED_DISTANCE * riverWidth * (1 - life) ** 2);
    // The sweeps wrap from one side to the other, but the two margins together are wider than any flood.
    sweep(distances, width, 1);
    sweep(distances, width, -1);
    for (let i = 0; i < distances.length; i++) distances[i] /= riverWidth;
    setTextureFromArray(this.gl, this.#texture, distances, { width, height, internalFormat: this.gl.R16F });
    return { u_distance: this.#texture, u_distanceBounds: bounds };
  }
}
