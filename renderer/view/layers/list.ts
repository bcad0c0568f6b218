import { bankLayer } from "./banks.ts";
import { ditchLayer, earthworkLayer } from "./earthworks.ts";
import { floodLayer } from "./flood.ts";
import { landLayer } from "./land.ts";
import type { Layer } from "./layer.ts";
import { mapFrameLayer } from "./map-frame.ts";
import { courseOutlineLayer, ghostLayer, unbuiltRiverLayer } from "./other-courses.ts";
import { rippleLayer, rockLayer, sparkLayer } from "./sprites.ts";
import { floodedTownLayer, townLayer } from "./towns.ts";
import { waterLayer, waterSpeedLayer } from "./water.ts";

function onlyWhere(drawsLand: boolean, layer: Layer): Layer {
  return (graphics) => {
    const draw = layer(graphics);
    return (input) => input.style.drawsLand === drawsLand && draw(input);
  };
}
const withLand = (layer: Layer): Layer => onlyWhere(true, layer);
const withoutLand = (layer: Layer): Layer => onlyWhere(false, layer);

/** Everything on the canvas, from the bottom up. */
export const LAYERS: readonly Layer[] = [
  landLayer,
  withoutLand(ghostLayer),
  withLand(townLayer),
  bankLayer,
  withLand(ditchLayer),
  withLand(floodLayer),
  withLand(floodedTownLayer),
  rockLayer,
  withLand(courseOutlineLayer),
  unbuiltRiverLayer,
  withLand(earthworkLayer),
  waterLayer,
  waterSpeedLayer,
  sparkLayer,
  mapFrameLayer,
  rippleLayer,
];
