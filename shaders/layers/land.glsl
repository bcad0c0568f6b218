#version 300 es
precision highp float;
precision highp int;
#include ../include/noise.glsl
#include ../include/grain.glsl
#include ../include/land-window.glsl

// The window has the target's own pixels, from this one on.
uniform ivec2 u_firstTexel;

layout(location = 0) out vec4 o_colour;
layout(location = 1) out vec4 o_shape;

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy) + u_firstTexel;
  vec4 land = mix(texelFetch(u_pictures[0], texel, 0), texelFetch(u_pictures[1], texel, 0), shareOfSecondPicture(float(texel.y)));
  o_colour = vec4(land.rgb + grain(), 1.0);
  o_shape = vec4(land.a, 0.0, 0.0, 1.0);
}
