#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/light.glsl
#include ../include/shape.glsl
#include ../include/trees.glsl

uniform vec3 u_top;
uniform float u_opacity;

layout(location = 1) out vec4 o_shape;

const float SPACING = 0.16;

// Planted trees, drawn larger and paler than a wild forest's so that their planter can find them. They thin to the edge.
void main() {
  vec4 leaves = noise4(45.0 * v_world, 75) * visibleDetail(0.025);
  float density = smoothstep(-0.3, 0.6, insideBank() + 0.5 * noise4(1.7 * v_world, 76).x);
  Crown tree = crownAt(v_world + 0.03 * leaves.xy, SPACING, 0.62, 0.9 * density, 74);
  float detail = visibleDetail(SPACING);
  vec3 crown = u_top * (0.95 + 0.3 * (tree.species - 0.5) * detail + 0.35 * leaves.z);
  vec3 light = lit(crown, v_underClouds * leavesFacingSun((tree.slope + leaves.zw) * detail), 0.6 + 0.4 * tree.dome);
  float cover = mix(0.75 * density, tree.cover, detail) * u_opacity;
  o_colour = mix(vec4(0.0, 0.0, 0.0, 0.35 * density * u_hasSky * u_opacity), vec4(toDisplay(light), 1.0), cover);
  o_shape = shapeOf(0.12 + (0.03 * tree.stature + 0.04 * tree.dome) * detail, ABOVE_FLOODS, 0.0, cover);
}
