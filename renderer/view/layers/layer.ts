import type { Point, Rectangle } from "#core/geometry/geometry.ts";
import type { RecentHistory } from "#core/history/recent-history.ts";
import type { Snapshot } from "#core/picture/snapshot.ts";
import type { Graphics } from "../gl/graphics.ts";
import type { ShownWindow } from "../land/land-cache.ts";
import type { LookStyle } from "../look-shading.ts";
import { RenderTarget } from "../gl/render-target.ts";
import { Viewport } from "../gl/viewport.ts";

/** What every layer is given for each frame. */
export interface LayerInput {
  snapshot: Snapshot;
  history: RecentHistory;
  /** The canvas's own viewport. */
  view: Viewport;
  /** What the layer is drawn through, and on. That is the canvas, except under the relief of a tilted view. */
  viewport: Viewport;
  target: RenderTarget | undefined;
  style: LookStyle;
  /** True while a camera moves in software. The finest detail is then left out, so that the move stays smooth. */
  isHurried: boolean;
  /** The pictures of the land, from the bottom up. */
  land: readonly ShownWindow[];
  /** The rectangle of the picture that all the displays or tiles show together. */
  picture: Rectangle;
  /** The stretches of river beyond each end of the one that is simulated, if they can be seen. */
  farRivers: readonly Float32Array[];
  /** The fingers on this view, in world units. */
  fingers: readonly Point[];
}

/** Compiles a layer's shaders, and returns the function that draws it. */
export type Layer = (graphics: Graphics) => (input: LayerInput) => void;
