import { ghostLayer } from "./ghosts.ts";
import { haloLayer } from "./halo.ts";
import { landLayer } from "./land.ts";
import type { Layer } from "./layer.ts";
import { rippleLayer } from "./ripples.ts";
import { rockLayer } from "./rocks.ts";
import { sparkLayer } from "./sparks.ts";
import { waterLayer } from "./water.ts";

/** Everything on the canvas, from the bottom up. */
export const LAYERS: readonly Layer[] = [
  landLayer,
  ghostLayer,
  rockLayer,
  haloLayer,
  waterLayer,
  sparkLayer,
  rippleLayer,
];
