#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl

// From 0 for a new relic to 1 for one that is a year old.
uniform float u_age;
// A number from 0 to 1 that tells this relic from the others.
uniform float u_identity;

// How far inside the loop its scroll bars reach, in half widths.
const float SCROLL_EXTENT = 8.0;

// Draws an ancient loop, and the scroll bars that it enclosed, into the relic texture. The channels are the depth of
// its bed, the scroll bars' tone, its age, and coverage.
void main() {
  float side = abs(v_across) / v_halfWidth;
  float fromEnds = 4.0 * v_along * (1.0 - v_along);
  float bed = max(0.0, 1.0 - side * side) * smoothstep(0.0, 0.6, fromEnds);
  float extent = min(SCROLL_EXTENT * fromEnds, 0.8 / max(abs(v_curvature) * v_halfWidth, 0.01));
  float scrolls = fadeOut(0.45, 1.0, side / max(extent, 0.01)) * smoothstep(0.0, 0.1, -sign(v_across) * v_bend);
  // The bars crowd together toward the loop's ends, where the bank moved least.
  float tone = noise(vec2(1.5 * side / (0.35 + 0.65 * fromEnds), 99.0 * u_identity), 40);
  float cover = max(coverage(insideBank()) * smoothstep(0.0, 0.3, fromEnds), 0.85 * scrolls);
  o_colour = vec4(bed, side < 1.0 ? 0.5 : tone, u_age, 1.0) * cover;
}
