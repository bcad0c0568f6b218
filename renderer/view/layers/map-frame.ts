import fragment from "#shaders/layers/map-frame.glsl";
import type { Rectangle } from "#core/geometry/geometry.ts";
import type { Layer } from "./layer.ts";

/** As a fraction of the picture's shorter side. */
export const MAP_FRAME_WIDTH = 0.022;

/** The printed border of a look on paper. */
export const mapFrameLayer: Layer = (graphics) => {
  const draw = graphics.fullscreen(fragment);
  return ({ view: { bounds, pixel }, picture, style }) => {
    if (!style.onPaper) return;
    const [left, top, right, bottom] = picture;
    const frameWidth = MAP_FRAME_WIDTH * Math.min(right - left, bottom - top);
    const uniforms = { u_pictureBounds: picture, u_picturePixel: pixel[0], u_frameWidth: frameWidth };
    const column = (x: number): number => Math.round((x - bounds[0]) / pixel[0]);
    const row = (y: number): number => Math.round((bounds[3] - y) / pixel[0]);
    const sides: Rectangle[] = [
      [left, top, right, top + frameWidth],
      [left, bottom - frameWidth, right, bottom],
      [left, top + frameWidth, left + frameWidth, bottom - frameWidth],
      [right - frameWidth, top + frameWidth, right, bottom - frameWidth],
    ];
    // Only the four sides are shaded, since a whole pass is costly in software.
    for (const [x0, y0, x1, y1] of sides)
      graphics.clipped([column(x0), row(y1), column(x1) - column(x0), row(y0) - row(y1)], () => draw({ uniforms }));
  };
};
