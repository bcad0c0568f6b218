#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/sun.glsl

uniform vec3 u_sand;
uniform vec3 u_soil;
uniform vec3 u_neck;
uniform float u_barExtent;

// The sand bars, the raw face of the cut banks, and the bare earth of a neck that is about to break.
void main() {
  vec4 patches = noise4(TURN * v_world * 2.3, 50);
  vec4 fine = noise4(v_world * 11.0, 51) * visibleDetail(0.09);
  float fromWater = -insideBank();
  float room = (u_barExtent - 1.0) * v_halfWidth;

  float bare = smoothstep(0.45, 0.9, v_glow) * (1.0 - barSize()) * fadeOut(0.2, 0.75, fromWater / room + 0.5 * patches.z + 0.5 * fine.x);
  vec4 colour = vec4(u_neck * (0.85 + 0.4 * fine.y), 1.0) * 0.72 * bare;

  // The bar also lies under the inner part of the channel, where the water shader leaves it dry.
  float size = barSize();
  // In a tight bend the strip stops at the bend's centre, and the bar must end before it does.
  float barRoom = clamp(0.8 / max(abs(v_curvature), 0.01) - v_halfWidth, 0.0, room);
  float barWidth = max(barRoom * 0.72 * size * (1.0 + 0.5 * patches.x) + 0.14 * size * fine.z, 0.0);
  float bar = fadeOut(0.6 * barWidth - u_pixelSize, barWidth + u_pixelSize, fromWater) * smoothstep(0.0, 0.12, size);
  float ripples = noise(vec2(9.0 * fromWater + 2.5 * patches.y, 0.0), 52) - 0.5;
  vec3 sand = u_sand * (0.96 + 0.17 * ripples * visibleDetail(0.11) + 0.09 * fine.w + 0.08 * patches.z);
  colour = mix(colour, vec4(sand, 1.0), bar);

  // The face is bright where it looks toward the sun, and in deep shadow where it looks away.
  float facing = -sign(v_across) * dot(vec2(v_tangent.y, -v_tangent.x), SUN);
  float faceWidth = (0.06 + 0.11 * cutStrength()) * (1.0 + patches.w + 0.7 * fine.x);
  vec3 face = u_soil * mix(0.42 * SHADOW, vec3(0.8), smoothstep(-0.3, 0.8, facing + patches.y));
  o_colour = mix(colour, vec4(face, 1.0), coverage(faceWidth - fromWater) * fadeOut(0.0, 0.15, size) * 0.92 * cutStrength());
}
