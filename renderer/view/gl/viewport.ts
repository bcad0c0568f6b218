import type { Camera } from "#core/geometry/camera.ts";
import { boundsOf, contains, expand, type Point, type Rectangle } from "#core/geometry/geometry.ts";
import type { Uniforms } from "./program.ts";

/** In world units. The widest ribbon reaches this far from its line. */
const RIBBON_REACH = 4;
/** In world units. Larger pixels show nothing of single trees, ripples or waves. */
const COARSEST_CLOSE_PIXEL = 0.085;

/** A rectangle of one camera's picture, on so many pixels: a display, a print's tile, or a texture of land. */
export class Viewport {
  /** Equal for two viewports that draw the same pixels. */
  readonly key: string;
  /** A pixel's width and height, in the picture's units. */
  readonly pixel: Point;
  /** The corners of the land in view, clockwise from the top left. */
  readonly footprint: Point[];
  readonly worldBounds: Rectangle;

  constructor(
    readonly camera: Camera,
    readonly bounds: Rectangle,
    readonly size: Point,
  ) {
    const [left, top, right, bottom] = bounds;
    const { target, zoom, forward, sinTilt, focalLength } = camera;
    this.key = String([target, zoom, forward, sinTilt, focalLength, bounds, size]);
    this.pixel = [(right - left) / size[0], (bottom - top) / size[1]];
    const corners: Point[] = [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ];
    this.footprint = corners.map((corner) => camera.unproject(corner));
    this.worldBounds = boundsOf(this.footprint);
  }

  get isTilted(): boolean {
    return this.camera.sinTilt > 0;
  }

  /** The width in the world of a pixel in the nearest row. */
  get finestPixel(): number {
    return (this.pixel[0] * this.camera.depthOfRow(this.bounds[3])) / this.camera.zoom;
  }

  /** A matrix from the world to clip space, by columns. Its third row gives `Camera.depthOf`. */
  get toClip(): number[] {
    const { camera, bounds } = this;
    const [left, top, right, bottom] = bounds;
    const [forwardX, forwardY] = camera.forward;
    const column = (east: number, south: number, one: number): number[] => {
      const ahead = east * forwardX + south * forwardY;
      const depth = one + (ahead * camera.sinTilt) / camera.distance;
      const x = camera.zoom * (south * forwardX - east * forwardY);
      const y = -camera.zoom * camera.cosTilt * ahead;
      return [
        (2 * x - (left + right) * depth) / (right - left),
        ((top + bottom) * depth - 2 * y) / (bottom - top),
        depth,
      ];
    };
    return [...column(1, 0, 0), ...column(0, 1, 0), ...column(-camera.target[0], -camera.target[1], 1)];
  }

  /** For include/viewport.glsl, vertex/ground.glsl and vertex/fullscreen.glsl. */
  get uniforms(): Uniforms {
    const { camera, bounds, pixel, size } = this;
    const [left, top, right, bottom] = expand(bounds, 2 * pixel[0]);
    const landTop = Math.max(top, camera.farRow);
    const triangle: Point[] = [
      [left, landTop],
      [2 * right - left, landTop],
      [left, 2 * bottom - landTop],
    ];
    return {
      u_toClip: this.toClip,
      u_lift: (2 * camera.zoom * camera.sinTilt) / (bounds[3] - bounds[1]),
      u_pixel: [pixel[0] / camera.zoom, pixel[1] / camera.zoom / camera.cosTilt],
      u_targetSize: size,
      u_isClose: this.isTilted || this.finestPixel < COARSEST_CLOSE_PIXEL,
      u_viewBounds: bounds,
      u_groundTriangle: triangle.flatMap((corner) => camera.unproject(corner)),
    };
  }

  /** The width in the world of a pixel at a place. It is Infinity where no ribbon through that place could be seen. */
  pixelAt(x: number, y: number): number {
    const { camera, worldBounds } = this;
    const isOutside =
      x < worldBounds[0] - RIBBON_REACH ||
      x > worldBounds[2] + RIBBON_REACH ||
      y < worldBounds[1] - RIBBON_REACH ||
      y > worldBounds[3] + RIBBON_REACH;
    if (isOutside) return Infinity;
    return Math.max(this.finestPixel, (this.pixel[0] * camera.depthOf(x, y)) / camera.zoom);
  }

  /** The same pixels, with more of them beyond each side. */
  withMargins([left, top, right, bottom]: Rectangle): Viewport {
    const { bounds, pixel, size } = this;
    return new Viewport(
      this.camera,
      [
        bounds[0] - left * pixel[0],
        bounds[1] - top * pixel[1],
        bounds[2] + right * pixel[0],
        bounds[3] + bottom * pixel[1],
      ],
      [size[0] + left + right, size[1] + top + bottom],
    );
  }

  /** Whether all the land that another viewport shows, short of the deep haze, is in this one. */
  covers(other: Viewport): boolean {
    const [left, top, right, bottom] = expand(this.bounds, 0.01 * this.pixel[0]);
    const { camera } = this;
    return other.footprint.every((corner) =>
      contains([left, top <= camera.farRow ? -Infinity : top, right, bottom], ...camera.project(corner)),
    );
  }
}
