#version 300 es
precision highp float;
#include ../include/ribbon.glsl

uniform vec3 u_road;
uniform float u_opacity;

void main() {
  o_colour = vec4(u_road, 1.0) * coverage(insideBank()) * u_opacity;
}
