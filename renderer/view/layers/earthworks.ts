import earthShader from "#shaders/layers/earthwork.glsl";
import stoneShader from "#shaders/layers/stone.glsl";
import treeShader from "#shaders/layers/tree-belt.glsl";
import type { EarthworkKind } from "#core/events/events.ts";
import { clamp, distance } from "#core/geometry/geometry.ts";
import { TREE_BELT_WIDTH } from "#core/landscape/earthworks.ts";
import { buildRibbon, ribbonPath } from "#core/models/ribbon.ts";
import { rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** In river widths. */
const WIDTHS: Record<EarthworkKind, number> = { levee: 0.85, ditch: 0.5, stone: 0.75, trees: TREE_BELT_WIDTH };
/** Those are far wider than real works, so that they can be seen from above. Close up, they narrow to this share. */
const CLOSE_WIDTH = 0.5;
/** In half widths. It leaves room for a shadow. */
const EXTENT = 1.6;
const UNFINISHED_OPACITY = 0.75;

/** Draws some kinds of earthwork, each with its shader, and those that a finger would build if it let go. */
const earthworks =
  (shaders: Partial<Record<EarthworkKind, string>>): Layer =>
  ({ ribbons }) => {
    const draws = new Map(Object.entries(shaders).map(([kind, fragment]) => [kind, ribbons.compile(fragment)]));
    return ({ snapshot: { look, structures, heldTools, riverWidth }, style: { built }, view }) => {
      const enlargement = clamp(view.camera.zoom ** -0.4, CLOSE_WIDTH, 1);
      // Trees would hide the narrower works.
      const standing = structures.earthworks.toSorted(
        (a, b) => Number(b.kind === "trees") - Number(a.kind === "trees"),
      );
      const unfinished = heldTools.flatMap(({ plan }) =>
        plan ? plan.pieces.map((points) => ({ kind: plan.kind, points, opacity: UNFINISHED_OPACITY })) : [],
      );
      for (const { kind, points, opacity } of [...standing, ...unfinished]) {
        if (points.length < 2) continue;
        const top = { ditch: look.palette.river, levee: built.road, stone: built.stone, trees: built.leaves }[kind];
        const isRing = distance(points[0], points.at(-1)!) < 0.05 * riverWidth;
        draws.get(kind)?.({
          // A levee's ends are square, or a closed ring would seem to have a gap.
          ribbon: buildRibbon(ribbonPath(isRing ? [...points, points[1]] : points), {
            width: WIDTHS[kind] * riverWidth * (kind === "trees" ? 1 : enlargement),
            swell: 0,
            taper: kind === "levee" ? 0 : 1,
          }),
          extent: EXTENT,
          uniforms: {
            u_top: rgb(top),
            u_side: rgb(built.earth),
            u_grass: rgb(built.leaves),
            u_isDitch: Number(kind === "ditch"),
            u_opacity: opacity,
          },
        });
      }
    };
  };

/** A flood covers a ditch, and all else stands out of it. */
export const ditchLayer = earthworks({ ditch: earthShader });
export const earthworkLayer = earthworks({ levee: earthShader, stone: stoneShader, trees: treeShader });
