#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/flow.glsl
#include ../include/shape.glsl

uniform vec3 u_river;
uniform vec3 u_current;
uniform vec3 u_neck;
uniform vec3 u_lake;
// The part of the half width over which the edge softens.
uniform float u_feather;

layout(location = 1) out vec4 o_shape;

void main() {
  // The streaks swing to the outside of each bend.
  float flow = flowPattern(sideOf() - 0.3 * tanh(4.0 * v_curvature), 4.0, 0.6);
  float shade = 0.8 * fadeOut(0.22, 0.56, flow);

  vec3 water = mix(u_river, u_current, shade);
  water = mix(water, v_visitor * (1.0 - 0.3 * shade), 0.8 * smoothstep(0.1, 0.45, v_mark));
  water = mix(water, u_neck * (1.08 - 0.25 * shade), smoothstep(0.0, 0.75, max(v_glow * v_glow, 0.7 * v_surge)));
  water = mix(u_lake, water, u_life * u_life);
  float edge = coverage(insideBank()) * smoothstep(-pixelSize(), u_feather * v_halfWidth, insideBank() + 0.9 * pixelSize());
  o_colour = vec4(water, 1.0) * edge * loopOpacity() * min(1.0, 4.0 * v_halfWidth / pixelSize());
  o_shape = shapeOf(0.0, OPEN_WATER, 0.0, o_colour.a);
}
