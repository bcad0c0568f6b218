#version 300 es
precision highp float;
precision highp int;

#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/sun.glsl
#include ../include/trees.glsl

uniform vec3 u_top;
uniform float u_opacity;

// Heaped boulders. From above they lie as crowns do, so they use the same pattern.
void main() {
  Canopy boulders = canopyAt(v_world, 0.3, 1.0, 73);
  float inside = insideBank() + 0.09 * boulders.light;
  vec3 stone = u_top * mix(0.3, 0.85 + 0.4 * boulders.light + 0.3 * (boulders.species - 0.5), boulders.cover);
  o_colour = mix(vec4(0.0, 0.0, 0.0, 0.35 * smoothstep(-0.15, 0.0, inside)), vec4(stone, 1.0), coverage(inside)) * u_opacity;
}
