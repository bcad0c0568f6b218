#version 300 es
precision highp float;
precision highp int;
#include ../include/noise.glsl

uniform sampler2D u_picture;
uniform float u_grain;
uniform int u_grainFrame;
// Where this picture lies in a larger one, in pixels, so that tiles do not repeat their grain.
uniform ivec2 u_offset;

in vec2 v_uv;
out vec4 o_colour;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float grain = u_grain * (hash(ivec3(pixel + u_offset, u_grainFrame)) - 0.5);
  o_colour = vec4(texelFetch(u_picture, ivec2(v_uv * vec2(textureSize(u_picture, 0))), 0).rgb + grain, 1.0);
}
