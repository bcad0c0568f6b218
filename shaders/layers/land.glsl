#version 300 es
precision highp float;
precision highp int;
#include ../include/noise.glsl
#include ../include/land-picture.glsl

void main() {
  o_colour = vec4(cachedLand().rgb + grain(), 1.0);
}
