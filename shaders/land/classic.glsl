#version 300 es
precision highp float;
precision highp int;
#include ../include/land.glsl

vec3 landColour(Land land, inout float height) {
  height = 1.0;
  return u_ground * (1.25 - 0.6 * vignette());
}
