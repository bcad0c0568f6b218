#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/sun.glsl
#include ../include/patterns.glsl

// The track along a levee or the water in a ditch, and the slopes to each side.
uniform vec3 u_top;
uniform vec3 u_side;
uniform float u_isDitch;
uniform float u_opacity;
uniform float u_onPaper;

void main() {
  vec4 rough = noise4(TURN * v_world * 3.5, 70);
  float inside = insideBank() + 0.08 * (rough.x - 0.2);
  float sunward = sign(v_across) * dot(vec2(v_tangent.y, -v_tangent.x), SUN) * (1.0 - 2.0 * u_isDitch);

  vec3 slope = u_side * (0.82 + 0.3 * sunward + 0.3 * rough.y);
  // A map shows a slope with short strokes.
  float strokes = stripes(dot(v_world - v_centre, v_tangent) + v_centre.x + v_centre.y, 0.3, 0.5);
  slope = mix(slope, mix(u_side, vec3(1.0), 0.6 * strokes), u_onPaper);
  float top = coverage(mix(0.17, 0.5, u_isDitch) * v_halfWidth - abs(v_across));

  float shadow = 0.5 * max(-sunward, 0.15) * smoothstep(-0.25, 0.0, inside) * (1.0 - u_isDitch) * (1.0 - u_onPaper);
  o_colour = mix(vec4(0.0, 0.0, 0.0, shadow), vec4(mix(slope, u_top, top), 1.0), coverage(inside)) * u_opacity;
}
