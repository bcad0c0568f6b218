// Runs in a page: the product's own show and painter, stepped by hand, for tests that read pixels.
import { Past } from "../../renderer/show/past.ts";
import { sourceOf } from "../../renderer/show/line.ts";
import { lookOf } from "../../renderer/show/snapshot.ts";
import { quantise } from "../../renderer/show/strata.ts";
import { Unattended } from "../../renderer/show/unattended.ts";
import { framing } from "../../renderer/show/world.ts";
import { openContext } from "../../renderer/view/gl.ts";
import { Painter } from "../../renderer/view/painter.ts";
import { settingsWith } from "./settings.js";

export { packLine, sourceOf } from "../../renderer/show/line.ts";
export { lookOf, snapshotOf, snapshotOfPast } from "../../renderer/show/snapshot.ts";

export { Past, settingsWith };
export const begin = (changes) => new Unattended(settingsWith(changes));

export const plainLook = (name, changes) => lookOf(settingsWith({ "show.preset": name, "look.grain": 0, ...changes }));

/** A past made of lines 2 wide. */
export function pastOf(layers) {
  const past = new Past();
  for (const { line, mark = 0, ...rest } of layers)
    past.add([
      {
        ...rest,
        time: 0,
        aspect: 16 / 9,
        width: 2,
        swell: 0,
        points: quantise(sourceOf(line, mark), 0, line.length - 1),
      },
    ]);
  return past;
}

const contextOf = (width, height) => openContext(Object.assign(document.createElement("canvas"), { width, height }));

/** Paints frame after frame as a view does, and returns the canvas. */
export function openScreen(width, height) {
  const gl = contextOf(width, height);
  const painter = new Painter(gl);
  return (snapshot, past, now) => {
    painter.paint({ snapshot, past, frame: framing(snapshot.world, width / height) }, now);
    return gl.canvas;
  };
}

/** A PNG in base 64. */
export function paint(
  snapshot,
  { width = 960, height = 540, past = new Past(), frame = framing(snapshot.world, width / height) } = {},
) {
  const gl = contextOf(width, height);
  new Painter(gl).print({ snapshot, past, frame });
  if (gl.getError() !== gl.NO_ERROR) throw new Error("WebGL reported an error.");
  const png = gl.canvas.toDataURL().split(",")[1];
  gl.getExtension("WEBGL_lose_context").loseContext();
  return png;
}
