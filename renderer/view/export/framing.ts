import type { Point, Rectangle } from "#core/geometry/geometry.ts";
import { cameraOf, type Snapshot } from "#core/picture/snapshot.ts";
import { Camera } from "#core/geometry/camera.ts";
import type { Context2D } from "../overlays/panel-builder.ts";

/**
 * How a picture of any shape is cut from the world. It is filled with the world's middle, never stretched. If one is
 * tall and the other wide, the river is turned a quarter clockwise, so that it still runs the long way.
 * A picture from a chosen camera is never turned, and its widths are counted across its own shape.
 */
export class Framing {
  /** In radians. */
  readonly turn: number;
  /** The size in pixels to draw the river at, before it is turned. */
  readonly size: Point;
  readonly bounds: Rectangle;
  readonly camera: Camera;
  readonly pixelsPerUnit: number;

  constructor(
    snapshot: Snapshot,
    readonly width: number,
    readonly height: number,
    hasChosenCamera: boolean,
  ) {
    const [, , halfWidth, halfHeight] = snapshot.world;
    const isTurned = !hasChosenCamera && (halfWidth - halfHeight) * (width - height) < 0;
    this.turn = isTurned ? Math.PI / 2 : 0;
    this.size = isTurned ? [height, width] : [width, height];
    this.pixelsPerUnit = Math.max(this.size[0] / halfWidth, this.size[1] / halfHeight) / 2;
    const [right, bottom] = this.size.map((pixels) => pixels / 2 / this.pixelsPerUnit);
    this.bounds = [-right, -bottom, right, bottom];
    this.camera = cameraOf(snapshot, 0, hasChosenCamera ? this.bounds : undefined);
  }

  /** From the picture's units to pixels from its top left. */
  pixelAt([x, y]: Point): Point {
    const [right, down] = this.turn ? [-y, x] : [x, y];
    return [this.width / 2 + right * this.pixelsPerUnit, this.height / 2 + down * this.pixelsPerUnit];
  }

  /** Runs `draw`, whose pixels are those of the river before it is turned. */
  drawTurned(context: Context2D, draw: () => void): void {
    context.save();
    if (this.turn) context.transform(0, 1, -1, 0, this.width, 0);
    draw();
    context.restore();
  }
}
