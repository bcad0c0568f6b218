#version 300 es
precision highp float;
precision highp int;
#include ../include/noise.glsl
#include ../include/grain.glsl

uniform vec3 u_ground;
uniform vec2 u_worldCorner;

in vec2 v_picture;
layout(location = 0) out vec4 o_colour;
layout(location = 1) out vec4 o_shape;

// The whole of classic's land, and any look's while its own is being built.
void main() {
  vec2 place = min(abs(v_picture / u_worldCorner), 1.0);
  vec3 colour = u_ground * (1.25 - 0.3 * dot(place, place)) + dither();
  o_colour = vec4(round(255.0 * clamp(colour, 0.0, 1.0)) / 255.0 + grain(), 1.0);
  o_shape = vec4(0.0);
}
