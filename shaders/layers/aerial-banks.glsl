#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/light.glsl
#include ../include/shape.glsl

uniform vec3 u_sand;
uniform vec3 u_soil;
uniform vec3 u_neck;
uniform vec3 u_river;
uniform float u_barExtent;
uniform float u_flow;

layout(location = 1) out vec4 o_shape;

// The sand bars, the raw face of the cut banks, and a neck that is about to break: it is stripped bare, and then it leaks.
void main() {
  vec4 patches = noise4(TURN * v_world * 2.3, 50);
  vec4 fine = u_isClose ? noise4(v_world * 13.0, 51) * visibleDetail(0.08) : vec4(0.0);
  float fromWater = -insideBank();
  float room = (u_barExtent - 1.0) * v_halfWidth;
  float size = barSize();

  float stripped = smoothstep(0.62, 0.97, sign(v_across) * v_glow);
  float bare = smoothstep(0.0, 0.12, 0.55 * stripped - fromWater / max(room, 1e-4) + 0.35 * patches.z + 0.3 * fine.x - 0.1) * smoothstep(0.0, 0.2, stripped);
  vec4 albedo = vec4(mix(u_neck, u_river, 0.45) * (0.74 + 0.16 * fine.y + 0.25 * patches.w), 1.0) * bare;
  float top = 0.022 + 0.012 * fine.z;

  // Every shore has a broken margin of mud.
  float mud = coverage(0.03 + 0.08 * patches.y + 0.06 * fine.y - fromWater) * visibleDetail(0.06);
  albedo = mix(albedo, vec4(mix(u_soil, u_river, 0.5) * (0.6 + 0.3 * fine.z), 1.0), mud);
  top = mix(top, 0.012, mud);

  // The bar also lies under the inner part of the channel, where the water shader leaves it dry.
  // In a tight bend the strip stops at the bend's centre, and the bar must end before it does.
  float barRoom = clamp(0.8 / max(abs(v_curvature), 0.01) - v_halfWidth, 0.0, room);
  float barWidth = max(barRoom * 0.72 * size * (1.0 + 0.5 * patches.x) + 0.14 * size * fine.z, 0.0);
  // Grass comes in tufts, so close up the bar ends in those, and not in a blur.
  vec4 grains = u_isClose ? noise4(TURN * v_world * 47.0, 59) * visibleDetail(0.02) : vec4(0.0);
  float tufts = visibleDetail(0.03);
  float bar = fadeOut(mix(0.7, 0.92, tufts) * barWidth - pixelSize(), barWidth + pixelSize(), fromWater + size * (0.16 * grains.x + 0.2 * fine.w)) * smoothstep(0.0, 0.12, size);
  float aboveWater = fromWater + 0.5 * v_halfWidth * size;
  float waterlines = u_isClose ? noise(vec2(11.0 * fromWater + 2.5 * patches.y, 0.0), 52) - 0.5 : 0.0;
  // Ripples lie across the current that laid them, and are steeper on their downstream side.
  float ripple = fract(dot(v_world, vec2(27.0, 18.0)) + 5.0 * patches.w + 1.7 * fine.w);
  float rippleSlope = float(u_isClose) * (smoothstep(0.3, 0.8, ripple) * fadeOut(0.8, 1.0, ripple) - 0.35) * visibleDetail(0.02) * smoothstep(-0.2, 0.3, patches.z + 0.6 * fine.y);
  vec3 sand = u_sand * (0.88 + 0.17 * waterlines * visibleDetail(0.09) + 0.06 * fine.w + 0.1 * grains.y + 0.14 * patches.z - 0.015 * rippleSlope);
  // It is dark where it is wet: at its edge, and in the hollows that the last high water left. Driftwood lies above those.
  float dryness = min(aboveWater + 0.2 * patches.x + 0.05 * fine.z, 0.42 + 0.5 * waterlines + 0.5 * patches.w + 0.12 * fine.x);
  sand *= mix(vec3(0.77, 0.75, 0.72), vec3(1.0), smoothstep(0.02, 0.2 + pixelSize(), dryness + 2.0 * pixelSize()));
  sand *= 1.0 - 0.55 * smoothstep(0.38, 0.46, grains.z) * smoothstep(0.2, 0.35, waterlines + 0.4 * fine.x);
  albedo = mix(albedo, vec4(sand, 1.0), bar);
  top = mix(top, 0.004 + 0.016 * smoothstep(0.0, 0.7, aboveWater), bar);
  vec2 slope = mix(0.25 * fine.xy, vec2(-0.07, -0.05) * rippleSlope + 0.3 * outward() * waterlines * abs(waterlines) + 0.12 * grains.zw, bar);

  float faceWidth = (0.015 + 0.04 * cutStrength()) * (0.7 + 3.0 * patches.w + 2.0 * fine.x);
  float face = coverage(faceWidth - fromWater) * fadeOut(0.0, 0.15, size) * 0.92 * cutStrength();
  albedo = mix(albedo, vec4(mix(u_soil, 0.75 * u_sand, 0.35 + 0.6 * fine.z) * (0.72 + 0.4 * fine.y + 0.4 * grains.w), 1.0), face);
  top = mix(top, 0.034 * smoothstep(-0.03, 0.03, fromWater), face);
  slope = mix(slope, 0.9 * outward() + fine.xw, face);

  float sun = v_underClouds;
  vec3 light = lit(albedo.rgb / max(albedo.a, 1e-3), sun * (facingSun(slope) + 0.04), 1.0 - 0.2 * face);

  // Rills cross the neck, and widen until they join.
  float rill = abs(patches.y + 0.18 * fine.z);
  float leak = bare * smoothstep(0.0, 0.02 + pixelSize(), 0.34 * smoothstep(0.78, 1.0, abs(v_glow)) - rill - 0.02);
  float rush = sin(6.2832 * (2.0 * u_flow + 1.5 * fine.y));
  vec3 water = lit(u_river * (0.92 + 0.06 * rush), sun * facingSun(vec2(0.0)), 1.0);
  light = mix(light, u_isClose ? mirrored(water, rayTo(v_world), 0.08 * rush * fine.xz, sun, 0.0) : water, leak);
  o_colour = vec4(toDisplay(light), 1.0) * albedo.a;
  o_shape = shapeOf(top * (1.0 - leak), DRY_LAND, 0.0, albedo.a);
}
