#version 300 es
precision highp float;
precision highp int;
#include ../include/land.glsl

uniform vec3 u_inks[5];
// Seconds between dated courses.
uniform float u_courseInterval;

// Land is tinted with the ink of the first dated course after it was laid. The tint fades with age.
vec3 tintOf(float age, vec3 paper) {
  int course = int(ceil((mod(u_now - age, u_memory) - 0.4) / u_courseInterval));
  float strength = 0.13 * smoothstep(0.0, 0.6, freshness(age)) + 0.15 * fadeOut(2.0 * u_courseInterval, 6.5 * u_courseInterval, age);
  return mix(paper, paper * mix(u_inks[course % 5], u_land, 0.12), strength * (1.0 + 0.22 * toneOf(age)));
}

vec3 paperAt() {
  float mottle = noise(0.09 * v_world, 3) + 0.5 * noise(0.33 * v_world, 4) + 0.25 * noise(2.1 * v_world, 5) - 0.875;
  return mix(u_ground, u_land, 0.02 * mottle + 0.11 * vignette() * vignette() + 0.015);
}

vec3 landColour() {
  Land land = readLand();
  float occupancy = occupancyLevel();
  vec3 paper = mix(paperAt(), u_land, 0.004 * occupancy);
  vec3 colour = mix(tintOf(land.older, paper), tintOf(land.younger, paper), land.share);
  colour = mix(colour, u_visitor, 0.16 * land.mark * freshness(land.younger));

  float fresh = freshness(land.younger);
  float covered = smoothstep(0.0, 0.5, freshness(mix(land.older, land.younger, land.share)));
  vec2 grid = (fract(v_world / 10.0 + 0.5) - 0.5) * 10.0;
  float ink = 0.34 * occupancyContours(occupancy) * (1.0 - covered);
  ink += 0.13 * max(lineAt(grid.x, u_pixelSize, 0.025), lineAt(grid.y, u_pixelSize, 0.025));
  ink += fresh * (0.2 + 0.25 * fresh * fresh) * (smoothstep(0.15, 1.0, land.ridge) + unconformity(land));
  // A silted lake is stippled, as marsh is on a map.
  vec2 cell = mat2(0.8, 0.6, -0.6, 0.8) * v_world * 4.0;
  float dots = coverage(0.045 - length(fract(cell) - 0.5) / 4.0);
  ink += 0.5 * fresh * dots * smoothstep(0.03, 0.2, land.bed);
  colour = mix(colour, u_land, ink + 0.6 * hardGroundStipple(land));

  float water = waterDepth(land);
  vec3 lake = mix(u_lake, mix(u_visitor, u_ground, 0.45), land.mark);
  colour = mix(colour, mix(paper, lake, 0.62 + 0.3 * smoothstep(0.0, 0.6, water)), coverageAboveZero(water));
  return mix(colour, 0.62 * lake, 0.8 * shore(land, water));
}
