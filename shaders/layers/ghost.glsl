#version 300 es
precision highp float;
#include ../include/ribbon.glsl

uniform vec3 u_lake;
uniform float u_opacity;

void main() {
  vec3 colour = mix(u_lake, v_visitor, 0.6 * smoothstep(0.1, 0.45, v_mark));
  o_colour = vec4(colour, 1.0) * coverage(insideBank()) * u_opacity;
}
