#version 300 es
precision highp float;
#include prelude/line.glsl

uniform vec3 u_current;
uniform vec3 u_neck;
uniform vec3 u_ground;
uniform float u_reach;
// How much the river shines on its banks, and how much they are cleared to the ground's colour to set it off.
uniform float u_shine;
uniform float u_shadow;
uniform float u_casing;

void main() {
  float reach = v_halfWidth * u_reach;
  if (v_across * v_curvature < 0.0) reach = min(reach, 0.9 / abs(v_curvature));
  float near = 1.0 - min(abs(v_across) / max(reach, 1e-4), 1.0);
  float glow = v_glow * v_glow;
  float cleared = max(u_shadow * smoothstep(0.0, 0.9, near), u_casing * cover(insideBank() + 0.13));
  vec3 light = mix(0.24 * u_current, 0.6 * u_neck, glow) * near * near * u_shine;
  o_colour = vec4(u_ground * cleared + light, cleared);
}
