#version 300 es
precision highp float;
precision highp int;

#include ../include/ground.glsl
#include ../include/land-window.glsl
#include ../include/shape.glsl
#include ../include/patterns.glsl

// As LEVEL_COUNT in renderer/core/water/flood-zones.ts.
const int LEVEL_COUNT = 12;
uniform vec3 u_levels[LEVEL_COUNT];
uniform vec4 u_gridBounds;
uniform vec3 u_zoneColours[3];

layout(location = 1) out vec4 o_shape;

void main() {
  vec2 inGrid = (v_world - u_gridBounds.xy) / (u_gridBounds.zw - u_gridBounds.xy);
  float along = clamp(u_gridBounds.z > u_gridBounds.w ? inGrid.x : inGrid.y, 0.0, 1.0) * float(LEVEL_COUNT - 1);
  int before = min(int(along), LEVEL_COUNT - 2);
  vec3 levels = mix(u_levels[before], u_levels[before + 1], along - float(before));
  float land = mix(LOWEST_CODED, HIGHEST_CODED, textureLod(u_windowShape, placeInWindow(v_world), 0.0).a);
  float edge = clamp(length(vec2(dFdx(land), dFdy(land))), 0.03, 0.5);
  vec3 under = clamp((levels - land) / edge, 0.0, 1.0);
  vec3 colour = mix(mix(u_zoneColours[2], u_zoneColours[1], under.y), u_zoneColours[0], under.x);
  vec2 outside = abs(v_world) - u_gridBounds.zw;
  // It is hatched, so that it is not taken for water.
  float opacity = mix(0.28, 0.8, stripes(v_world.x + v_world.y, 0.8, 0.4));
  o_colour = vec4(colour, 1.0) * opacity * under.z * step(max(outside.x, outside.y), 0.0);
  o_shape = vec4(0.0);
}
