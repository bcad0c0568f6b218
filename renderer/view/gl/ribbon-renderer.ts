import { createTexture } from "twgl.js";
import { FloatPool } from "#core/basics/float-pool.ts";
import { norm } from "#core/geometry/geometry.ts";
import { MARK_OFFSET, RIBBON_STRIDE, simplify, subdivide } from "#core/models/ribbon.ts";
import type { Draw, Programs } from "./program.ts";
import vertex from "#shaders/vertex/ribbon.glsl";
import { Viewport } from "./viewport.ts";

const POINTS_PER_ROW = 512;
const ROWS = 64;
const MAX_POINTS = POINTS_PER_ROW * ROWS;
/** Instances are long because a software renderer pays as much for each as for a whole draw call. */
const SEGMENTS_PER_INSTANCE = 128;
/** In pixels. A longer segment would show as a straight piece of a curve. */
const MAX_SEGMENT = 16;
/** For opaque ribbons only: with segments this short, a sharp corner overlaps itself. */
const MAX_FINE_SEGMENT = 8;
/** In pixels: how far a fine ribbon may stray from its curve. */
const FINE_TOLERANCE = 0.3;
/** In world units. A segment this short strays from the tightest bend by under a pixel, however close the camera is. */
const SHORTEST_SEGMENT = 0.1;

interface RibbonDraw extends Draw {
  ribbon: Float32Array;
  /** How far the drawn strip reaches from the centreline, in half widths. Default 1. */
  extent?: number;
  /** The same, on the inside of a bend and at a closing neck. */
  barExtent?: number;
  /** Uses short segments in tight bends, to keep them smooth, and long ones elsewhere, since thin triangles are slow in software. */
  fine?: boolean;
  /** Above the water, in world units. Its marks scale this, so that a bridge can rise from its road. */
  height?: number;
}

export type DrawRibbon = (draw: RibbonDraw) => void;

/** Draws thick lines as instanced triangle strips, which read their points from a texture. */
export class RibbonRenderer {
  /** `Graphics.bind` sets it. */
  viewport!: Viewport;
  readonly #texture: WebGLTexture;
  readonly #pool = new FloatPool();
  #uploaded: { ribbon: Float32Array; viewport: Viewport; fine: boolean; count: number } | undefined;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly programs: Programs,
  ) {
    this.#texture = createTexture(gl, {
      width: 2 * POINTS_PER_ROW,
      height: ROWS,
      internalFormat: gl.RGBA32F,
      minMag: gl.NEAREST,
    });
  }

  /** Returns a function that draws a ribbon with a fragment shader. */
  compile(fragment: string): DrawRibbon {
    const { gl } = this;
    const program = this.programs.add(vertex, fragment);
    return ({ ribbon, extent = 1, barExtent = extent, fine = false, height = 0, ...draw }) => {
      const count = this.#upload(ribbon, fine);
      if (count < 2) return;
      program.use(draw, {
        u_points: this.#texture,
        u_count: count,
        u_segmentsPerInstance: SEGMENTS_PER_INSTANCE,
        u_height: height,
        u_extent: extent,
        u_barExtent: barExtent,
      });
      const instances = Math.ceil((count - 1) / SEGMENTS_PER_INSTANCE);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2 * (SEGMENTS_PER_INSTANCE + 1), instances);
    };
  }

  /** Fits the ribbon's segments to the pixels, and uploads it unless it is there already. Returns its number of points. */
  #upload(ribbon: Float32Array, fine: boolean): number {
    const { viewport } = this;
    const uploaded = this.#uploaded;
    if (uploaded?.ribbon === ribbon && uploaded.viewport === viewport && uploaded.fine === fine) return uploaded.count;
    let pixel = Infinity;
    for (let at = 0; at < ribbon.length && pixel > viewport.finestPixel; at += RIBBON_STRIDE)
      pixel = Math.min(pixel, viewport.pixelAt(ribbon[at], ribbon[at + 1]));
    if (pixel === Infinity) return 0;
    const maxSegment = Math.max((fine ? MAX_FINE_SEGMENT : MAX_SEGMENT) * pixel, SHORTEST_SEGMENT);
    const { gl } = this;
    this.#pool.reset();
    let points = ribbon;
    const segment = (): number => norm(points[RIBBON_STRIDE] - points[0], points[RIBBON_STRIDE + 1] - points[1]);
    while (segment() > maxSegment && 2 * points.length <= RIBBON_STRIDE * MAX_POINTS)
      points = subdivide(points, RIBBON_STRIDE, this.#pool, MARK_OFFSET);
    if (fine) points = simplify(points, FINE_TOLERANCE, viewport, this.#pool);
    const count = Math.min(points.length / RIBBON_STRIDE, MAX_POINTS);
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    for (let first = 0; first < count; first += POINTS_PER_ROW) {
      const row = first / POINTS_PER_ROW;
      const texels = 2 * Math.min(POINTS_PER_ROW, count - first);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, texels, 1, gl.RGBA, gl.FLOAT, points, first * RIBBON_STRIDE);
    }
    this.#uploaded = { ribbon, viewport, fine, count };
    return count;
  }
}
