import { bankLayer } from "./banks.ts";
import { ghostLayer } from "./ghosts.ts";
import { landLayer } from "./land.ts";
import type { Layer } from "./layer.ts";
import { mapFrameLayer } from "./map-frame.ts";
import { rippleLayer } from "./ripples.ts";
import { rockLayer } from "./rocks.ts";
import { sparkLayer } from "./sparks.ts";
import { waterLayer } from "./water.ts";

/** Everything on the canvas, from the bottom up. */
export const LAYERS: readonly Layer[] = [
  landLayer,
  ghostLayer,
  rockLayer,
  bankLayer,
  waterLayer,
  sparkLayer,
  mapFrameLayer,
  rippleLayer,
];
