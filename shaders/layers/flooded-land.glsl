#version 300 es
precision highp float;
precision highp int;
#include ../include/viewport.glsl
#include ../include/noise.glsl
#include ../include/patterns.glsl
#include ../include/land-picture.glsl

// The distance to the river in widths, and the rectangle of the world that the texture covers.
uniform sampler2D u_distance;
uniform vec4 u_distanceBounds;
// From 0 to 1.
uniform float u_level;
uniform vec3 u_flood;
// How much deep flood water hides the land.
uniform float u_opacity;
// 1 rules the water with level lines, as on a printed map.
uniform float u_onPaper;

in vec2 v_world;

// The flood's surface falls by this much of its height for each width from the river.
const float SURFACE_SLOPE = 0.062;

void main() {
  vec4 land = cachedLand();
  float fromRiver = texture(u_distance, (v_world - u_distanceBounds.xy) / (u_distanceBounds.zw - u_distanceBounds.xy)).r;
  float depth = 0.86 * u_level - SURFACE_SLOPE * fromRiver - land.a;
  float wet = smoothstep(0.0, 0.035, depth);
  float hidden = u_opacity * wet * (0.55 + 0.45 * smoothstep(0.0, 0.4, depth));
  hidden *= mix(1.0, 0.55 + 0.9 * stripes(v_world.y, 0.3, 0.3), u_onPaper);
  // Silt settles as the water spreads, so it is paler near the river. The advancing edge catches the light.
  vec3 water = u_flood * (0.8 + 0.2 * fadeOut(0.0, 7.0, fromRiver) + 0.14 * fadeOut(0.02, 0.07, depth));
  o_colour = vec4(mix(land.rgb, mix(water, u_flood, u_onPaper), hidden) + grain(), 1.0);
}
