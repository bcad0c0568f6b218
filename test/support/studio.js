// Runs in a page: the product's own show and renderer, stepped by hand, for tests that read pixels.
import { ribbonPath } from "#core/models/ribbon.ts";
import { visibleBounds } from "#core/geometry/world.ts";
import { quantise } from "#core/history/lines.ts";
import { RecentHistory } from "#core/history/recent-history.ts";
import { lookFromSettings } from "#core/picture/look.ts";
import { mapKeyFromSettings } from "#core/picture/map-key.ts";
import { InProcessShow } from "#core/show/in-process-show.ts";
import { openContext } from "../../renderer/view/gl/context.ts";
import { SceneRenderer } from "../../renderer/view/scene-renderer.ts";
import { settingsWith } from "./settings.js";

export { FloatPool } from "#core/basics/float-pool.ts";
export { buildRibbon, ribbonPath } from "#core/models/ribbon.ts";
export { distanceToRiver } from "#core/models/near-river.ts";
export { lowPlace, ringedTown } from "./water.js";
export { snapshotFromHistory, takeSnapshot } from "#core/show/take-snapshot.ts";

export { RecentHistory, settingsWith };
export const begin = (changes) => new InProcessShow(settingsWith(changes));

export const appearance = (look) => ({ look, mapKey: mapKeyFromSettings(settingsWith()) });
export const plainLook = (name, changes) =>
  lookFromSettings(settingsWith({ "show.preset": name, "look.grain": 0, ...changes }));

/** A past made of lines 2 wide. `marks` can give each point its own `mark` and `tag`. */
export function pastOf(layers) {
  const history = new RecentHistory();
  for (const { line, mark = 0, marks, ...rest } of layers)
    history.add([
      {
        ...rest,
        time: 0,
        years: 0,
        aspect: 16 / 9,
        width: 2,
        swell: 0,
        points: quantise({ ...ribbonPath(line, mark), ...marks }, 0, line.length - 1),
      },
    ]);
  return history;
}

const contextOf = (width, height) => openContext(Object.assign(document.createElement("canvas"), { width, height }));

/** Paints frame after frame as a view does, and returns the canvas. */
export function openScreen(width, height, part, pictureBounds) {
  const gl = contextOf(width, height);
  const renderer = new SceneRenderer(gl);
  return (snapshot, history, now) => {
    renderer.drawFrame(
      { snapshot, history, bounds: part ?? visibleBounds(snapshot.world, width / height), pictureBounds },
      now,
    );
    return gl.canvas;
  };
}

/** A PNG in base 64. */
export function paint(
  snapshot,
  {
    width = 960,
    height = 540,
    history = new RecentHistory(),
    bounds = visibleBounds(snapshot.world, width / height),
    pictureBounds,
    rendererName,
  } = {},
) {
  const gl = contextOf(width, height);
  if (rendererName) {
    const { UNMASKED_RENDERER_WEBGL } = gl.getExtension("WEBGL_debug_renderer_info");
    const getParameter = gl.getParameter.bind(gl);
    gl.getParameter = (name) => (name === UNMASKED_RENDERER_WEBGL ? rendererName : getParameter(name));
  }
  new SceneRenderer(gl).drawStill({ snapshot, history, bounds, pictureBounds });
  if (gl.getError() !== gl.NO_ERROR) throw new Error("WebGL reported an error.");
  const png = gl.canvas.toDataURL().split(",")[1];
  gl.getExtension("WEBGL_lose_context").loseContext();
  return png;
}
