#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/light.glsl
#include ../include/shape.glsl
#include ../include/patterns.glsl

// The track along a levee or the water in a ditch, and the slopes to each side.
uniform vec3 u_top;
uniform vec3 u_side;
uniform vec3 u_grass;
uniform float u_isDitch;
uniform float u_opacity;
uniform float u_onPaper;

layout(location = 1) out vec4 o_shape;

// In world units. It is far higher than a real levee, so that it is seen to be one.
const float LEVEE_TOP = 0.11;

void main() {
  vec4 rough = noise4(TURN * v_world * 3.5, 70);
  vec4 fine = noise4(v_world * 40.0, 71) * visibleDetail(0.025);
  float inside = insideBank() + 0.05 * (rough.x - 0.2);
  float top = coverage(mix(0.17, 0.5, u_isDitch) * v_halfWidth - abs(v_across));
  vec2 slope = outward() * mix(-0.55, 0.6, u_isDitch) * (1.0 - top);

  vec3 side = mix(u_side, u_grass, (0.6 + 0.7 * rough.z + 0.4 * fine.y) * u_hasSky) * (0.88 + 0.2 * rough.y + 0.2 * fine.x);
  // A map shows a slope with short strokes.
  float strokes = stripes(dot(v_world - v_centre, v_tangent) + v_centre.x + v_centre.y, 0.3, 0.5);
  side = mix(side, mix(u_side, vec3(1.0), 0.6 * strokes), u_onPaper);
  float sun = v_underClouds;
  vec3 light = lit(mix(side, u_top, top), sun * (facingSun(slope) + 0.04), 1.0);
  light = mix(light, mirrored(light, rayTo(v_world), vec2(0.0), sun, 0.0), top * u_isDitch * u_hasSky);

  float shadow = 0.4 * max(-dot(outward(), sunward()), 0.15) * smoothstep(-0.5 * v_halfWidth - 1e-4, 0.0, inside) * (1.0 - u_isDitch) * (1.0 - u_onPaper);
  o_colour = mix(vec4(0.0, 0.0, 0.0, shadow), vec4(toDisplay(light), 1.0), coverage(inside)) * u_opacity;
  float rise = clamp(inside / max(0.83 * v_halfWidth, 1e-4), 0.0, 1.0);
  float height = mix(mix(0.03, LEVEE_TOP, rise) * (1.0 + 0.7 * (1.0 - u_hasSky)), 0.03 * (1.0 - top), u_isDitch);
  o_shape = shapeOf(height, DRY_LAND, 0.0, coverage(inside) * u_opacity);
}
