import { bankLayer } from "./banks.ts";
import { ditchLayer, earthworkLayer } from "./earthworks.ts";
import { floodLayer } from "./flood.ts";
import { landLayer } from "./land.ts";
import type { Layer } from "./layer.ts";
import { mapFrameLayer } from "./map-frame.ts";
import { courseOutlineLayer, ghostLayer, unbuiltRiverLayer } from "./other-courses.ts";
import { rippleLayer, rockLayer, sparkLayer } from "./sprites.ts";
import { lampLayer, waterfrontLayer } from "./waterfront.ts";
import { waterLayer, waterSpeedLayer } from "./water.ts";
import { floodZoneLayer } from "./flood-zones.ts";
import { fanLayer, mappedWaterLayer } from "./mapped-areas.ts";

function onlyWhere(drawsLand: boolean, layer: Layer): Layer {
  return (graphics) => {
    const draw = layer(graphics);
    return (input) => input.style.drawsLand === drawsLand && draw(input);
  };
}
const withLand = (layer: Layer): Layer => onlyWhere(true, layer);
const withoutLand = (layer: Layer): Layer => onlyWhere(false, layer);

/** Everything that lies on the land, from the bottom up. In a tilted view, `Relief` then raises it. */
export const GROUND_LAYERS: readonly Layer[] = [
  landLayer,
  withoutLand(ghostLayer),
  withLand(mappedWaterLayer),
  bankLayer,
  withLand(ditchLayer),
  withLand(floodLayer),
  withLand(floodZoneLayer),
  rockLayer,
  withLand(fanLayer),
  withLand(courseOutlineLayer),
  unbuiltRiverLayer,
  withLand(earthworkLayer),
  waterLayer,
  waterSpeedLayer,
  withLand(waterfrontLayer),
  withLand(lampLayer),
];

/** What is drawn over that, and is never hidden by trees or haze. */
export const TOP_LAYERS: readonly Layer[] = [sparkLayer, mapFrameLayer, rippleLayer];
