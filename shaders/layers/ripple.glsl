#version 300 es
precision highp float;
#include ../include/ground.glsl

uniform vec3 u_visitor;
uniform float u_radius;

in vec2 v_offset;
in float v_life;

float ring(float radius) {
  return coverage(0.014 * u_radius - abs(length(v_offset) - radius) * u_radius);
}

// At full life this is the ring around a finger. It spreads as it fades, with a second ring behind it.
void main() {
  float spread = 1.0 - v_life * v_life;
  float rings = ring(mix(0.45, 0.96, spread)) + 0.6 * spread * ring(mix(0.1, 0.66, spread));
  float pool = 0.35 * v_life * fadeOut(0.0, 0.6, length(v_offset));
  o_colour = vec4(u_visitor, 1.0) * min(1.0, rings + pool) * v_life * 0.85;
}
