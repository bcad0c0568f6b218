// Chooses the viewports through which land is cached.

import { Camera, overview } from "#core/geometry/camera.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import { boundsOf, type Point, type Rectangle } from "#core/geometry/geometry.ts";
import { Viewport } from "../gl/viewport.ts";

/** In world units: the greatest height in include/shape.glsl. */
export const MAX_RELIEF = 0.26;
/** A still view that is not of the whole world keeps this share of spare land on each side, so that a move can begin. */
const SPARE = 0.04;
/** In pixels. With more, a print's tile would be too large for some drivers. */
const MAX_MARGIN = 900;
/** A moving view's window takes in no more than this many pictures each way. Beyond that, it would be too coarse to use. */
const MAX_SPREAD = 3;

const even = (pixels: number): number => 2 * Math.ceil(Math.max(0, pixels) / 2 - 1e-6);

/** The land just below a tilted view rises into it, so the view is drawn with more rows. They come in steps, to spare reallocating. */
export function withReliefMargin(view: Viewport): Viewport {
  if (!view.isTilted) return view;
  const step = even(view.size[1] / 16);
  const rows = (1.3 * MAX_RELIEF * view.camera.sinTilt) / view.finestPixel;
  return view.withMargins([0, 0, 0, Math.min(step * Math.ceil(rows / step), 2 * MAX_MARGIN)]);
}

/**
 * The window for a camera at rest, which has the view's own pixels. Shadows and reflections fall from `reach` world
 * units away, so a part of a picture also takes in some of its neighbours.
 */
export function restingWindow(view: Viewport, picture: Rectangle, reach: number, spare = SPARE): Viewport {
  const { bounds, pixel, size } = view;
  const needed = Math.min(reach / view.finestPixel + 2, MAX_MARGIN);
  const margins = bounds.map((edge, side) => {
    const toPictureEdge = ((side < 2 ? 1 : -1) * (edge - picture[side])) / pixel[side % 2];
    return even(Math.max(Math.min(needed, toPictureEdge), spare * size[side % 2]));
  });
  return withReliefMargin(view).withMargins(margins as Rectangle);
}

/** One window for all of some views of a move, in order. It has about the pixels of one, so it is a little coarser. */
export function movingWindow(views: readonly Viewport[]): Viewport {
  const { camera, bounds, size } = views[views.length >> 1];
  const seen = boundsOf(views.flatMap(({ footprint }) => footprint.map((corner) => camera.project(corner))));
  const spread = bounds.map((_, side) => (side < 2 ? -1 : 1) * (bounds[2 + (side % 2)] - bounds[side % 2]));
  const window = seen.map((edge, side) => {
    const limit = bounds[side] + (spread[side] * (MAX_SPREAD - 1)) / 2;
    return (side < 2 ? Math.max : Math.min)(edge + 0.5 * SPARE * spread[side], limit);
  }) as Rectangle;
  window[1] = Math.max(window[1], camera.farRow);
  window[3] = Math.max(window[3], window[1] + 1);
  return new Viewport(camera, window, size.map((pixels) => even((1 + 2 * SPARE) * pixels)) as Point);
}

/** The whole picture from above. If one view shows all of that, this has its very pixels. */
export function wholeWindow({ world, riverWidth }: Snapshot, picture: Rectangle, size: Point): Viewport {
  const camera = new Camera(overview(world, riverWidth), world, riverWidth);
  const scale = Math.sqrt((size[0] * size[1]) / (4 * picture[2] * picture[3]));
  return new Viewport(camera, picture, [Math.round(2 * picture[2] * scale), Math.round(2 * picture[3] * scale)]);
}
