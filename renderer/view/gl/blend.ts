/**
 * How a draw combines with what is already there.
 * - "replace" ignores it.
 * - "over" takes premultiplied colour: an alpha of 1 covers, and an alpha of 0 adds light.
 * - `multiplyColour` and `multiplyAlpha` scale it by a constant, whatever the shader writes.
 * - `writeAlpha` blends colour by the shader's alpha, and blends the stored alpha toward this constant.
 */
export type Blend =
  | "replace"
  | "over"
  | { multiplyColour: number }
  | { multiplyAlpha: number }
  | { writeAlpha: number };

export function setBlend(gl: WebGL2RenderingContext, blend: Blend): void {
  if (blend === "replace") return gl.disable(gl.BLEND);
  gl.enable(gl.BLEND);
  if (blend === "over") return gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  if ("multiplyColour" in blend) {
    gl.blendColor(0, 0, 0, blend.multiplyColour);
    gl.blendFunc(gl.ZERO, gl.CONSTANT_ALPHA);
  } else if ("multiplyAlpha" in blend) {
    gl.blendColor(0, 0, 0, blend.multiplyAlpha);
    gl.blendFuncSeparate(gl.ZERO, gl.ONE, gl.ZERO, gl.CONSTANT_ALPHA);
  } else {
    gl.blendColor(0, 0, 0, blend.writeAlpha);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.CONSTANT_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  }
}
