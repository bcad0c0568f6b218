#version 300 es
precision highp float;
precision highp int;
#include ../include/land.glsl

// The relief that is finer than the ground's grid, at an offset in world units. Derivatives would break its thin lines.
float reliefAt(vec2 offset) {
  vec4 texel = texelAt(pixelAt(v_world + offset));
  float fresh = freshness(ageOf(texel.a));
  return fresh * (0.22 * texel.r - 0.5 * texel.g - 0.55 * fresh * fresh * fresh);
}

vec3 ramp(float lowness) {
  vec3 deepBlue = mix(u_ground, u_land, 0.42) * vec3(0.72, 0.86, 1.16);
  return lowness < 0.4 ? mix(u_ground, deepBlue, lowness / 0.4) : mix(deepBlue, u_land, (lowness - 0.4) / 0.45);
}

Surface shadeLand(Land land) {
  float fresh = freshness(land.age);
  // Low land is pale. The scale is finest near the river's level, as in Coe's pictures.
  float lowness = 0.92 * exp(-max(land.height - u_heights.y, 0.0) / 2.1);
  vec3 colour = ramp(lowness) * (1.0 - 0.25 * vignette());
  colour = mix(colour, 0.8 * land.visitor * land.visitor * lowness, 0.6 * land.mark * fresh);

  // A low sun brings the relief out more.
  vec2 light = 0.055 * sunward();
  float fineLit = (reliefAt(-light) - reliefAt(light) + 0.5 * (reliefAt(-2.5 * light) - reliefAt(2.5 * light))) * (1.85 - u_sun.z);
  float slopeLit = tanh(clamp(0.5 * (1.85 - u_sun.z) * litSlope(land.smoothHeight), -9.0, 9.0));
  colour += 0.3 * u_land * hardGroundStipple(land);
  colour *= 1.0 + 0.2 * slopeLit + 0.55 * tanh(1.6 * fineLit);
  colour += u_land * 0.07 * (slopeLit + 0.6) * smoothstep(1.0, 5.0, land.smoothHeight);

  // Lakes are darker than the land around them, so that only the living river is bright.
  float water = waterDepth(land);
  vec3 lake = mix(u_lake, 0.55 * land.visitor, land.mark) * (1.0 - 0.45 * smoothstep(0.0, 0.7, water));
  colour = mix(colour, lake, coverageAboveZero(water));
  return mapSurface(land, colour + 0.35 * (u_lake + u_land) * shore(land, water));
}
