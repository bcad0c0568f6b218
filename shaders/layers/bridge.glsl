#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/light.glsl

uniform vec3 u_road;
uniform float u_opacity;
// One slice of the bridge: 0 for its shadow on the water, 1 for its deck, and its piers between.
uniform float u_level;

const float SPAN = 0.22;

// The mark says how far out over the water this is.
void main() {
  float thin = min(1.0, sqrt(2.0 * v_halfWidth / pixelSize()));
  float fromPier = abs(fract((v_centre.x + v_centre.y) / SPAN) - 0.5) * SPAN;
  float parapet = coverage(0.008 - insideBank()) * visibleDetail(0.012);
  float sun = v_underClouds;
  vec4 deck = vec4(toDisplay(lit(u_road * (0.7 + 0.14 * parapet), sun * (facingSun(vec2(0.0)) + 0.05), 1.0)), 1.0) * coverage(insideBank());
  // Arches spring from the piers, and join under the deck.
  vec4 pier = vec4(toDisplay(lit(0.6 * u_road, 0.15 * sun, 0.7)), 1.0) * coverage(insideBank()) * coverage(0.016 + 0.2 * pow(max(u_level, 1e-3), 5.0) - fromPier);
  float shadowOffset = clamp(0.05 * dot(outward(), sunward()) / sunSlope(), -0.06, 0.06);
  vec4 shadow = vec4(0.0, 0.0, 0.0, 0.4 * coverage(v_halfWidth - abs(abs(v_across) + shadowOffset)));
  o_colour = (u_level > 0.99 ? deck : u_level > 0.01 ? pier : shadow) * smoothstep(0.0, 0.3, v_mark) * thin * u_opacity;
}
