#include viewport.glsl
#include pixels.glsl

// The outputs of vertex/ribbon.glsl, for every shader that draws a ribbon. core/picture/ribbon.ts explains those from v_curvature on.
in vec2 v_world;
in vec2 v_centre;
in vec2 v_tangent;
// The distance from the centreline, positive to the left of the flow.
in float v_across;
// How far along the line, from 0 to 1.
in float v_along;
in float v_halfWidth;
in float v_curvature;
in float v_glow;
in float v_mark;
// For each end of the segment: its share of v_mark, and that times the index of its colour. A flat varying for the
// index would cost a geometry shader on Direct3D, and a compute pass for each draw on Metal.
in vec4 v_endMarks;
in vec3 v_visitor;
in float v_bend;
in float v_surge;
// Measured across the ribbon.
in float v_pixelSize;
// Clouds are so large that this need not be worked out for each pixel.
in float v_underClouds;

layout(location = 0) out vec4 o_colour;

float pixelSize() {
  return max(v_pixelSize, 1e-5);
}

// Away from the centreline, on this side.
vec2 outward() {
  return sign(v_across) * vec2(v_tangent.y, -v_tangent.x);
}

float insideBank() {
  return v_halfWidth - abs(v_across);
}

// From 0 to 1: how large the sand bar is on this side. Bars lie on the inside of a bend. The bend is measured upstream,
// so it can put a bar on the outside of the sharp corner that a cutoff leaves, where the bar would be a spike.
float barSize() {
  float outsideOfCorner = smoothstep(0.1, 0.35, sign(v_across) * v_curvature * v_halfWidth);
  return smoothstep(0.03, 0.36, -sign(v_across) * v_bend) * (1.0 - outsideOfCorner);
}

// From 0 to 1: how hard the river is cutting into the bank on this side.
float cutStrength() {
  return smoothstep(0.0, 0.22, sign(v_across) * v_bend);
}
