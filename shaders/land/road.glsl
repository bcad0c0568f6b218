#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/light.glsl
#include ../include/shape.glsl

uniform vec3 u_road;
uniform vec3 u_leaves;
uniform vec2 u_town;
uniform float u_opacity;

layout(location = 1) out vec4 o_shape;

void main() {
  // It ends among the streets, which take over from it.
  float opacity = u_opacity * smoothstep(0.1, 0.6, distance(v_world, u_town));
  float verge = insideBank() + v_halfWidth * (1.2 + 1.5 * (noise(14.0 * v_world, 78) - 0.5));
  vec4 grass = vec4(0.85 * u_leaves, 1.0) * coverage(verge) * u_hasSky;
  o_colour = mix(grass, vec4(0.72 * u_road, 1.0), coverage(insideBank()) * min(1.0, sqrt(2.0 * v_halfWidth / pixelSize()))) * opacity;
  o_shape = shapeOf(0.034, DRY_LAND, facingSun(vec2(0.0)) + 0.05, coverage(verge) * opacity * u_hasSky);
}
