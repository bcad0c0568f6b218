#version 300 es
precision highp float;
#include prelude/line.glsl

uniform vec3 u_current;
uniform vec3 u_neck;
uniform float u_opacity;
uniform float u_reach;

void main() {
  float reach = v_halfWidth * u_reach;
  if (v_across * v_curvature < 0.0) reach = min(reach, 0.9 / abs(v_curvature));
  float light = 1.0 - min(abs(v_across) / max(reach, 1e-4), 1.0);
  float glow = v_glow * v_glow;
  vec3 colour = mix(0.24 * u_current, 0.6 * u_neck, glow);
  o_colour = vec4(colour * light * light * u_opacity, 0.0);
}
