#version 300 es
precision highp float;
#include ../include/ribbon.glsl

uniform vec3 u_current;
uniform vec3 u_neck;
uniform vec3 u_ground;
uniform vec3 u_lake;
uniform float u_extent;
uniform float u_flood;
// The strength of the glow on the banks, of the soft shadow that sets the river off from the land, and of a sharp
// margin.
uniform float u_shine;
uniform float u_shadow;
uniform float u_casing;

void main() {
  float reach = v_halfWidth * u_extent;
  if (v_across * v_curvature < 0.0) reach = min(reach, 0.9 / abs(v_curvature));
  float near = 1.0 - min(abs(v_across) / max(reach, 1e-4), 1.0);
  float glow = v_glow * v_glow;
  float cleared = max(u_shadow * smoothstep(0.0, 0.9, near), u_casing * coverage(insideBank() + 0.13));
  vec3 light = mix(0.24 * u_current, 0.6 * u_neck, glow) * near * near * u_shine;
  // Flood water lies over the banks in a thin sheet.
  float sheet = 0.3 * u_flood * smoothstep(0.0, 0.5, near);
  o_colour = mix(vec4(u_ground * cleared + light, cleared), vec4(u_lake, 1.0), sheet);
}
