#version 300 es
precision highp float;
#include ../include/ribbon.glsl

uniform vec3 u_text;
uniform vec3 u_ground;
uniform float u_opacity;

void main() {
  float halfLine = max(0.03, 0.6 * pixelSize());
  float line = coverage(halfLine - abs(insideBank()));
  // A dark edge keeps the line visible over sand and water.
  float edge = 0.45 * coverage(2.2 * halfLine - abs(insideBank()));
  o_colour = mix(vec4(u_ground, 1.0) * edge, vec4(u_text, 1.0), line) * u_opacity;
}
