#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/light.glsl
#include ../include/shape.glsl
#include ../include/trees.glsl

uniform vec3 u_top;
uniform float u_opacity;

layout(location = 1) out vec4 o_shape;

// Heaped boulders. They lie as crowns do, so they use the same pattern.
void main() {
  Crown boulder = crownAt(v_world, 0.075, 0.68, 1.0, 73);
  vec4 heaps = noise4(TURN * v_world * 6.0, 72);
  float detail = visibleDetail(0.075);
  float inside = insideBank() + 0.1 * heaps.x + 0.04 * (boulder.dome - 0.5) * detail;
  vec3 stone = u_top * (0.8 + 0.4 * heaps.y + detail * (0.35 * (boulder.species - 0.5) - 0.5 * (1.0 - boulder.cover)));
  vec3 light = lit(stone, v_underClouds * (facingSun(0.7 * boulder.slope * detail - 0.3 * outward()) + 0.04), 1.0);
  o_colour = mix(vec4(0.0, 0.0, 0.0, 0.3 * smoothstep(-0.08, 0.0, inside)), vec4(toDisplay(light), 1.0), coverage(inside)) * u_opacity;
  o_shape = shapeOf(0.025 + 0.03 * smoothstep(0.0, 0.15, inside) + 0.015 * boulder.dome * detail, DRY_LAND, 0.0, coverage(inside) * u_opacity * u_hasSky);
}
