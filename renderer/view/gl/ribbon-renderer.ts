import { createTexture } from "twgl.js";
import vertex from "../../../shaders/vertex/ribbon.glsl";
import { RIBBON_STRIDE, subdivide } from "../../core/picture/ribbon.ts";
import { norm } from "../../core/river/geometry.ts";
import { type Blend, setBlend } from "./blend.ts";
import { Program, type Viewport } from "./program.ts";

const POINTS_PER_ROW = 512;
const ROWS = 64;
const MAX_POINTS = POINTS_PER_ROW * ROWS;
/** Instances are long because a software renderer pays as much for each as for a whole draw call. */
const SEGMENTS_PER_INSTANCE = 128;
/** In pixels. A longer segment would show as a straight piece of a curve. */
const MAX_SEGMENT = 16;
/** For opaque ribbons only: with segments this short, a sharp corner overlaps itself. */
const MAX_FINE_SEGMENT = 8;

interface RibbonUniforms {
  u_points: WebGLTexture;
  u_count: number;
  u_segmentsPerInstance: number;
  u_stride: number;
  u_extent: number;
}

export interface RibbonDraw<Uniforms> {
  ribbon: Float32Array;
  uniforms: Viewport & Uniforms;
  blend: Blend;
  /** How far the drawn strip reaches from the centreline, in half widths. Default 1. */
  extent?: number;
  /** Uses shorter segments, so that tight bends stay smooth at high resolution. */
  fine?: boolean;
  /** Skips every other point where it can. For shapes with no sharp edge, since thin triangles are slow in software. */
  soft?: boolean;
}

/** Draws thick lines as instanced triangle strips, which read their points from a texture. */
export class RibbonRenderer {
  readonly #texture: WebGLTexture;
  #uploaded: { ribbon: Float32Array; maxSegment: number; count: number; segment: number } | undefined;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.#texture = createTexture(gl, {
      width: 2 * POINTS_PER_ROW,
      height: ROWS,
      internalFormat: gl.RGBA32F,
      minMag: gl.NEAREST,
    });
  }

  /** Returns a function that draws a ribbon with a fragment shader. It is compiled when first used. */
  compile<Uniforms extends object>(fragment: string): (draw: RibbonDraw<Uniforms>) => void {
    const { gl } = this;
    let program: Program<RibbonUniforms & Viewport & Uniforms> | undefined;
    return ({ ribbon, uniforms, blend, extent = 1, fine = false, soft = false }) => {
      const { count, segment } = this.#upload(ribbon, (fine ? MAX_FINE_SEGMENT : MAX_SEGMENT) * uniforms.u_pixelSize);
      if (count < 2) return;
      const stride = soft && segment < (MAX_SEGMENT / 2) * uniforms.u_pixelSize ? 2 : 1;
      program ??= new Program(gl, vertex, fragment);
      setBlend(gl, blend);
      program.use({
        ...uniforms,
        u_points: this.#texture,
        u_count: count,
        u_segmentsPerInstance: SEGMENTS_PER_INSTANCE,
        u_stride: stride,
        u_extent: extent,
      });
      const instances = Math.ceil((count - 1) / (SEGMENTS_PER_INSTANCE * stride));
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 2 * (SEGMENTS_PER_INSTANCE + 1), instances);
    };
  }

  /** Subdivides the ribbon until its segments are short enough, and uploads it unless it is there already. */
  #upload(ribbon: Float32Array, maxSegment: number): { count: number; segment: number } {
    if (this.#uploaded?.ribbon === ribbon && this.#uploaded.maxSegment === maxSegment) return this.#uploaded;
    const { gl } = this;
    let points = ribbon;
    const segment = (): number => norm(points[RIBBON_STRIDE] - points[0], points[RIBBON_STRIDE + 1] - points[1]);
    while (segment() > maxSegment && 2 * points.length <= RIBBON_STRIDE * MAX_POINTS)
      points = subdivide(points, RIBBON_STRIDE);
    const count = Math.min(points.length / RIBBON_STRIDE, MAX_POINTS);
    gl.bindTexture(gl.TEXTURE_2D, this.#texture);
    for (let first = 0; first < count; first += POINTS_PER_ROW) {
      const row = first / POINTS_PER_ROW;
      const texels = 2 * Math.min(POINTS_PER_ROW, count - first);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, texels, 1, gl.RGBA, gl.FLOAT, points, first * RIBBON_STRIDE);
    }
    this.#uploaded = { ribbon, maxSegment, count, segment: segment() };
    return this.#uploaded;
  }
}
