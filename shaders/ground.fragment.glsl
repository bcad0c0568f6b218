#version 300 es
precision highp float;
precision highp int;
#include prelude/noise.glsl

uniform vec3 u_ground;
uniform vec2 u_corner;
uniform float u_grain;
uniform int u_exposure;

in vec2 v_world;
out vec4 o_colour;

void main() {
  vec2 outward = min(abs(v_world / u_corner), 1.0);
  vec3 ground = u_ground * (1.25 - 0.3 * dot(outward, outward));
  o_colour = vec4(ground + u_grain * (hash(ivec3(gl_FragCoord.xy, u_exposure)) - 0.5), 1.0);
}
