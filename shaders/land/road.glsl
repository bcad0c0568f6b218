#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/light.glsl
#include ../include/shape.glsl

uniform vec3 u_road;
uniform float u_opacity;

layout(location = 1) out vec4 o_shape;

void main() {
  o_colour = vec4(0.85 * u_road, 1.0) * coverage(insideBank()) * u_opacity * min(1.0, sqrt(2.0 * v_halfWidth / pixelSize()));
  o_shape = shapeOf(0.034, DRY_LAND, facingSun(vec2(0.0)) + 0.05, coverage(insideBank() + 0.5 * v_halfWidth) * u_opacity * u_hasSky);
}
