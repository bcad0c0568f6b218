#version 300 es
precision highp float;
#include ../include/ribbon.glsl
#include ../include/patterns.glsl

uniform vec3 u_colour;
uniform vec3 u_ground;
uniform float u_opacity;
uniform int u_hatching;

// A hatched ribbon with an outline.
void main() {
  float inside = insideBank();
  float outline = clamp((0.04 - inside) / pixelSize() + 0.7, 0.0, 1.0);
  vec3 fill = mix(u_ground, u_colour, 0.36 + 0.64 * hatching(v_world, u_hatching));
  o_colour = vec4(mix(fill, 0.55 * u_colour, outline), 1.0) * coverage(inside) * u_opacity;
}
