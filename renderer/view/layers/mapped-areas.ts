// What is drawn from a real river's map: its lakes and streams, and the fans of where it may go.
import { createTexture } from "twgl.js";
import fragment from "#shaders/layers/mapped-area.glsl";
import { FAN_COLOURS } from "#config/look-colours.ts";
import { type Point, pointBetween, type Rectangle } from "#core/geometry/geometry.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import { fanOpacity, type RealRiver } from "#core/real-river/real-river.ts";
import { rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** Along the world's longer side. */
const PIXELS = 3072;
/** In river widths. A file seldom gives a stream's own. */
const STREAM_WIDTH = 0.22;
const FAN_OPACITY = 0.5;

type Context = OffscreenCanvasRenderingContext2D;

function pathOf(lines: Point[][]): Path2D {
  const path = new Path2D();
  for (const line of lines) for (const [i, point] of line.entries()) path[i === 0 ? "moveTo" : "lineTo"](...point);
  return path;
}

/** Closed rings with their corners rounded, since they were traced on a coarse grid. */
function roundedPathOf(rings: Point[][]): Path2D {
  const path = new Path2D();
  for (const ring of rings) {
    path.moveTo(...pointBetween(ring.at(-2)!, ring[0], 0.5));
    for (let i = 1; i < ring.length; i++)
      path.quadraticCurveTo(...ring[i - 1], ...pointBetween(ring[i - 1], ring[i], 0.5));
  }
  return path;
}

/** Paints a picture of the world once for each real river, and lays it on the land. */
function paintedLayer(
  paint: (context: Context, realRiver: RealRiver) => void,
  opacityOf: (realRiver: RealRiver, snapshot: Snapshot) => number,
  isWater: boolean,
): Layer {
  return (graphics) => {
    const { gl } = graphics;
    const draw = graphics.ground(fragment);
    let painted: { realRiver: RealRiver; texture: WebGLTexture } | undefined;
    const textureOf = (realRiver: RealRiver, [, , right, bottom]: Rectangle): WebGLTexture => {
      const scale = PIXELS / 2 / Math.max(right, bottom);
      const canvas = new OffscreenCanvas(Math.round(2 * right * scale), Math.round(2 * bottom * scale));
      const context = canvas.getContext("2d", { willReadFrequently: true })!;
      context.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
      paint(context, realRiver);
      return createTexture(gl, {
        src: canvas as unknown as HTMLCanvasElement,
        premultiplyAlpha: 1,
        min: gl.LINEAR_MIPMAP_NEAREST,
        wrap: gl.CLAMP_TO_EDGE,
      });
    };
    return ({ snapshot, history: { realRiver } }) => {
      const opacity = realRiver ? opacityOf(realRiver, snapshot) : 0;
      if (!realRiver || opacity === 0) return;
      if (painted?.realRiver !== realRiver) {
        if (painted) gl.deleteTexture(painted.texture);
        painted = { realRiver, texture: textureOf(realRiver, snapshot.world) };
      }
      const own = { u_picture: painted.texture, u_corner: snapshot.world.slice(2), u_opacity: opacity };
      draw({ uniforms: { ...own, u_isWater: Number(isWater), u_water: rgb(snapshot.look.palette.lake) } });
    };
  };
}

export const mappedWaterLayer = paintedLayer(
  (context, { waters, placement }) => {
    for (const lake of waters!.lakes) context.fill(pathOf([lake]));
    Object.assign(context, { lineWidth: STREAM_WIDTH * placement.scale, lineJoin: "round" }).stroke(
      pathOf(waters!.streams),
    );
  },
  ({ waters }) => Number(waters !== undefined),
  true,
);

export const fanLayer = paintedLayer(
  (context, { fans }) => {
    for (const [i, { areas }] of [...fans!.entries()].toReversed())
      Object.assign(context, { fillStyle: FAN_COLOURS[i] }).fill(roundedPathOf(areas.flat()), "evenodd");
  },
  (realRiver, { years, flood }) => (flood ? 0 : FAN_OPACITY * fanOpacity(realRiver, years)),
  false,
);
