#version 300 es
precision highp float;
precision highp int;
#include ../prelude/land.glsl

vec3 look() {
  return u_ground * (1.25 - 0.6 * outward());
}
