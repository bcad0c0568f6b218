#version 300 es
precision highp float;
precision highp int;

#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/sun.glsl
#include ../include/trees.glsl

uniform vec3 u_top;
uniform float u_opacity;
uniform float u_onPaper;

// Planted trees, drawn larger and paler than a wild forest's so that their planter can find them. They thin to the edge.
void main() {
  Canopy trees = canopyAt(v_world + 0.06 * noise4(9.0 * v_world, 75).xy, 0.36, 0.8 * smoothstep(-0.4, 0.8, insideBank()), 74);
  vec3 crown = u_top * (0.85 + 0.35 * trees.light + 0.25 * (trees.species - 0.5));
  o_colour = mix(vec4(0.0, 0.0, 0.0, 0.5 * trees.shadow * (1.0 - 0.6 * u_onPaper)), vec4(crown, 1.0), trees.cover) * u_opacity;
}
