#version 300 es
precision highp float;
precision highp int;
#include ../include/land.glsl

// Young land is low and pale. Floods raise it, and it darkens.
float lownessOf(float age) {
  float fresh = freshness(age);
  float lowness = 0.3 * fresh * sqrt(fresh) + 0.5 * exp(-age / 60.0);
  return lowness * (1.0 + 0.22 * toneOf(age));
}

// The fine relief at an offset in world units.
float reliefAt(vec2 offset) {
  vec4 texel = texelAt(offset / u_pixelSize);
  float fresh = freshness(ageOf(texel.a));
  return fresh * (0.22 * texel.r - 0.5 * texel.g - 0.55 * fresh * fresh * fresh);
}

vec3 ramp(float lowness) {
  vec3 deepBlue = mix(u_ground, u_land, 0.42) * vec3(0.72, 0.86, 1.16);
  return lowness < 0.4 ? mix(u_ground, deepBlue, lowness / 0.4) : mix(deepBlue, u_land, (lowness - 0.4) / 0.45);
}

vec3 landColour(Land land, inout float height) {
  float fresh = freshness(land.age);
  float relics = (0.17 * sqrt(land.relicBed) + 0.06 * land.relicTone) * (1.0 - 0.5 * land.relicAge);
  float valleyFloor = 0.03 + 0.028 * sqrt(land.occupancy) + relics;
  float lowness = mix(lownessOf(land.older), lownessOf(land.younger), land.share);
  lowness += valleyFloor * (1.0 - lowness / 0.7) + 0.16 * fresh * smoothstep(0.0, 0.7, land.bed) * (1.0 - lowness);
  vec3 colour = ramp(lowness) * (1.0 - 0.25 * vignette());
  colour = mix(colour, 0.8 * land.visitor * land.visitor * lowness, 0.6 * land.mark * fresh);

  // Lit from the upper left, as relief maps are.
  const vec2 LIGHT = vec2(-0.05, 0.05);
  float lit = reliefAt(-LIGHT) - reliefAt(LIGHT) + 0.5 * (reliefAt(-2.5 * LIGHT) - reliefAt(2.5 * LIGHT));
  colour += 0.3 * u_land * hardGroundStipple(land);
  colour *= 1.0 + 0.55 * tanh(1.6 * lit);

  // Lakes are darker than the land around them, so that only the living river is bright.
  float water = waterDepth(land);
  vec3 lake = mix(u_lake, 0.55 * land.visitor, land.mark) * (1.0 - 0.45 * smoothstep(0.0, 0.7, water));
  colour = mix(colour, lake, coverageAboveZero(water));
  return colour + 0.35 * (u_lake + u_land) * shore(land, water);
}
