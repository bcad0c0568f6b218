import fragment from "#shaders/layers/flood-zones.glsl";
import { FLOOD_ZONE_COLOURS } from "#config/look-colours.ts";
import { rgb } from "../colour.ts";
import type { Layer } from "./layer.ts";

/** How often each place floods, while someone is placing a town. */
export const floodZoneLayer: Layer = (graphics) => {
  const draw = graphics.ground(fragment);
  return ({ snapshot: { floodZones }, land }) => {
    if (!floodZones || land.length === 0) return;
    const own = {
      u_levels: floodZones.levels.flat(),
      u_gridBounds: floodZones.bounds,
      u_zoneColours: FLOOD_ZONE_COLOURS.flatMap((hex) => rgb(hex)),
    };
    draw({ uniforms: { ...land[0].window.uniforms(), ...own } });
  };
};
