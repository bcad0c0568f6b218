#version 300 es
precision highp float;
#include ../include/ribbon.glsl

// How strong a scroll bar this scar leaves.
uniform float u_ridge;
// 1 for a lake, 0 for a scar.
uniform float u_lake;

// Deepest far from the ends, which the river plugs first, and in the tight bends, where it scoured.
float lakeDepth() {
  float side = min(abs(v_across) / v_halfWidth, 1.0);
  float fromEnds = 4.0 * v_along * (1.0 - v_along);
  float scour = 0.75 + 0.25 * tanh(3.0 * abs(v_curvature));
  return (1.0 - side * side) * smoothstep(0.0, 1.0, fromEnds) * scour;
}

// Draws a scar or a lake into the floodplain texture, whose channels are ridge, lake depth, mark and recency. The
// alpha here is coverage; the blend function turns it into recency.
void main() {
  float inside = insideBank();
  float crest = clamp((min(0.035, 0.015 + pixelSize()) - inside) / pixelSize() + 0.9, 0.0, 1.0);
  float flank = fadeOut(0.0, 0.45, inside);
  float ridge = u_ridge * (0.72 * crest + 0.28 * flank * flank);

  o_colour = vec4(ridge, 0.0, v_mark, coverage(inside));
  if (u_lake > 0.0) o_colour.g = lakeDepth();
}
