#version 300 es
precision highp float;
precision highp int;
#include ../include/noise.glsl
#include ../include/land-picture.glsl

uniform float u_grain;
uniform int u_grainFrame;
// Where this picture lies in a larger one, in pixels, so that tiles do not repeat their grain.
uniform ivec2 u_offset;

float grain() {
  return u_grain * (hash(ivec3(ivec2(gl_FragCoord.xy) + u_offset, u_grainFrame)) - 0.5);
}

void main() {
  o_colour = vec4(cachedLand().rgb + grain(), 1.0);
}
