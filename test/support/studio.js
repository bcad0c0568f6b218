// Runs in a page: the product's own show and painter, stepped by hand, for tests that read pixels.
import { Unattended } from "../../renderer/show/unattended.ts";
import { framing } from "../../renderer/show/world.ts";
import { openContext } from "../../renderer/view/gl.ts";
import { Painter } from "../../renderer/view/painter.ts";
import { settingsWith } from "./settings.js";

export { packLine, sourceOf } from "../../renderer/show/line.ts";
export { snapshotOf } from "../../renderer/show/snapshot.ts";

export const begin = (changes) => new Unattended(settingsWith(changes));

/** A PNG in base 64. */
export function paint(snapshot, width = 960, height = 540, frame = framing(snapshot.world, width / height)) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const gl = openContext(canvas);
  new Painter(gl).paint(snapshot, frame);
  if (gl.getError() !== gl.NO_ERROR) throw new Error("WebGL reported an error.");
  const png = canvas.toDataURL().split(",")[1];
  gl.getExtension("WEBGL_lose_context").loseContext();
  return png;
}
