#version 300 es
precision highp float;
precision highp int;
#include ../include/land.glsl

// The brightness of land of a given age: x for the fill, y for the ridges.
vec2 lightOf(float age) {
  float fresh = freshness(age);
  float recent = exp(-age / 55.0);
  float fill = (0.11 * fresh + 0.13 * recent) * (1.0 + 0.45 * toneOf(age));
  return vec2(fill, 0.32 * fresh + 0.55 * recent);
}

Surface shadeLand(Land land) {
  vec3 colour = u_ground * (1.1 - 0.55 * vignette());
  colour += u_land * (0.004 * land.occupancy * (1.0 - 0.6 * land.recent) + 0.4 * hardGroundStipple(land));
  colour += u_land * 0.035 * tanh(clamp(0.3 * litSlope(land.smoothHeight), -9.0, 9.0)) * (1.0 - land.recent);
  float relicLight = 0.07 * sqrt(max(land.relicBed, 0.0)) + 0.045 * land.relicTone + 0.26 * relicOutline(land);
  colour += u_land * relicLight * (1.0 - 0.45 * land.relicAge);

  // Close up, the relief shows under the lines.
  float closeness = u_isClose ? smoothstep(1.2, 2.5, 0.05 / pixelWidth()) : 0.0;
  colour += u_land * 0.1 * closeness * (0.25 + tanh(clamp(0.45 * litSlope(land.smoothHeight), -9.0, 9.0))) * land.recent;

  vec2 light = mix(lightOf(land.older), lightOf(land.younger), land.share);
  vec3 tint = mix(u_land, 0.55 * land.visitor, 0.8 * land.mark);
  float silted = smoothstep(0.0, 0.25, land.bed);
  colour += tint * (light.x * (1.0 - 0.75 * silted) * (1.0 - 0.4 * closeness) + light.y * land.ridge * (1.0 + 0.7 * closeness * land.ridge) + 0.1 * freshness(land.younger) * unconformity(land));

  float water = waterDepth(land);
  vec3 lake = mix(0.45 * (u_lake + u_land), 0.48 * land.visitor, 0.85 * land.mark);
  colour = mix(colour, lake * (0.62 + 0.36 * exp(-land.age / 50.0)), coverageAboveZero(water));
  return mapSurface(land, colour + 0.4 * lake * shore(land, water));
}
