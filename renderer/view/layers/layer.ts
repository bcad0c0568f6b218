import type { Point, Rectangle } from "#core/geometry/geometry.ts";
import type { RecentHistory } from "#core/history/recent-history.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import type { Graphics } from "../gl/graphics.ts";
import type { Viewport } from "../gl/program.ts";
import type { LandCache } from "../land/land-cache.ts";
import type { LookStyle } from "../look-shading.ts";

/** What every layer is given for each frame. */
export interface LayerInput {
  snapshot: Snapshot;
  history: RecentHistory;
  viewport: Viewport;
  style: LookStyle;
  /** The picture of the land, from `LandCache`. */
  land: Pick<LandCache, "uniforms" | "version">;
  /** The rectangle of the world that the whole picture shows, of which this view may be a part. */
  pictureBounds: Rectangle;
  /** The fingers on this view, in world units. */
  fingers: readonly Point[];
}

/** Compiles a layer's shaders, and returns the function that draws it. */
export type Layer = (graphics: Graphics) => (input: LayerInput) => void;
