#version 300 es
precision highp float;
#include prelude/line.glsl

uniform vec3 u_colour;
uniform float u_opacity;

void main() {
  o_colour = vec4(u_colour, 1.0) * cover(insideBank()) * u_opacity;
}
