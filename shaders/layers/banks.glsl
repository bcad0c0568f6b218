#version 300 es
precision highp float;
#include ../include/ribbon.glsl
#include ../include/patterns.glsl
#include ../include/shape.glsl

uniform vec3 u_current;
uniform vec3 u_neck;
uniform vec3 u_ground;
uniform vec3 u_land;
uniform vec3 u_sand;
uniform float u_extent;
// See LookStyle.
uniform float u_shine;
uniform float u_shadow;
uniform float u_onPaper;
// 0 for a look with no bars or cut banks.
uniform float u_hasBanks;

layout(location = 1) out vec4 o_shape;

void main() {
  float extent = v_halfWidth * u_extent;
  if (v_across * v_curvature < 0.0) extent = min(extent, 0.9 / abs(v_curvature));
  float near = 1.0 - min(abs(v_across) / max(extent, 1e-4), 1.0);
  // On paper the land is cleared in a narrow margin, as a map clears it around a road.
  float faded = u_shadow * smoothstep(0.0, mix(0.9, 0.3, u_onPaper), near);
  vec3 light = mix(0.24 * u_current, 0.6 * u_neck, v_glow * v_glow) * near * near * u_shine;
  vec4 colour = vec4(u_ground * faded + light, faded);

  float fromWater = -insideBank();
  float barWidth = 1.5 * v_halfWidth * barSize() * u_hasBanks;
  float bar = coverage(barWidth - fromWater) * min(1.0, barWidth / pixelSize());
  vec2 diagonal = vec2(v_world.x + v_world.y, v_world.x - v_world.y);
  float grains = dots(diagonal, 0.25, 0.16);
  if (u_isClose) grains = mix(grains, dots(diagonal, 0.07, 0.16), fadeOut(0.014, 0.026, pixelSize()));
  vec3 sand = mix(u_sand * (0.72 + 0.5 * grains), mix(u_sand, u_land, 0.3 * grains), u_onPaper);
  colour = mix(colour, vec4(sand, 1.0), bar * (0.9 - 0.55 * (1.0 - u_onPaper) * fromWater / max(barWidth, 1e-4)));

  // The cut bank is a heavy line, as engravers drew it: ink on paper, and otherwise a hard shadow with a lit lip.
  float cutWidth = 0.42 * v_halfWidth * cutStrength() * u_hasBanks;
  float presence = min(1.0, cutWidth / pixelSize());
  float gap = 0.08 * u_onPaper;
  float lip = coverage(cutWidth + 0.05 - fromWater) * (1.0 - u_onPaper);
  colour = mix(colour, vec4(u_land, 1.0), 0.5 * lip * presence);
  colour = mix(colour, vec4(mix(0.3 * u_ground, u_land, u_onPaper), 1.0), coverage(mix(cutWidth, 0.32 * cutWidth + gap, u_onPaper) - fromWater) * presence);
  o_colour = mix(colour, vec4(u_ground, 1.0), u_onPaper * coverage(gap - fromWater));
  o_shape = shapeOf(0.0, DRY_LAND, 0.0, fadeOut(-0.1, 0.3, fromWater));
}
