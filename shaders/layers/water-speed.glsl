#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/flow.glsl

uniform vec3 u_slow;
uniform vec3 u_fast;

// Water of average speed is left as it is.
void main() {
  float excess = speedAt(sideOf()) - 1.0;
  o_colour = vec4(excess > 0.0 ? u_fast : u_slow, 1.0) * 0.9 * smoothstep(0.02, 0.22, abs(excess)) * coverage(insideBank());
}
