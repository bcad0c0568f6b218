#version 300 es
precision highp float;
precision highp int;
#include ../prelude/land.glsl

uniform vec3 u_inks[5];
// Seconds between dated courses.
uniform float u_stage;

// Land takes a wash of the ink of the course that closed its stage, and loses it with age.
vec3 washOf(float age, vec3 paper) {
  int stage = int(ceil((mod(u_now - age, u_window) - 0.4) / u_stage));
  float strength = 0.13 * smoothstep(0.0, 0.6, freshness(age)) + 0.15 * smoothstep(6.5 * u_stage, 2.0 * u_stage, age);
  return mix(paper, paper * mix(u_inks[stage % 5], u_land, 0.12), strength * (1.0 + 0.22 * toneOf(age)));
}

vec3 paperAt() {
  float mottle = noise(0.09 * v_world, 3) + 0.5 * noise(0.33 * v_world, 4) + 0.25 * noise(2.1 * v_world, 5) - 0.875;
  return mix(u_ground, u_land, 0.02 * mottle + 0.11 * outward() * outward() + 0.015);
}

vec3 look() {
  Land land = readLand();
  float deep = deepTime();
  vec3 paper = mix(paperAt(), u_land, 0.004 * deep);
  vec3 colour = mix(washOf(land.older, paper), washOf(land.younger, paper), land.share);
  colour = mix(colour, u_visitor, 0.16 * land.mark * freshness(land.younger));

  float fresh = freshness(land.younger);
  float covered = smoothstep(0.0, 0.5, freshness(mix(land.older, land.younger, land.share)));
  vec2 grid = (fract(v_world / 10.0 + 0.5) - 0.5) * 10.0;
  float pen = 0.34 * terraces(deep) * (1.0 - covered);
  pen += 0.13 * max(lineAt(grid.x, u_pixel, 0.025), lineAt(grid.y, u_pixel, 0.025));
  pen += fresh * (0.2 + 0.25 * fresh * fresh) * (smoothstep(0.15, 1.0, land.ridge) + unconformity(land));
  // A silted lake is stippled, as marsh is on a map.
  vec2 cell = mat2(0.8, 0.6, -0.6, 0.8) * v_world * 4.0;
  float dots = cover(0.045 - length(fract(cell) - 0.5) / 4.0);
  pen += 0.5 * fresh * dots * smoothstep(0.03, 0.2, land.bed);
  colour = mix(colour, u_land, pen + 0.6 * bedrock(land));

  float water = waterIn(land);
  vec3 lake = mix(u_lake, mix(u_visitor, u_ground, 0.45), land.mark);
  colour = mix(colour, mix(paper, lake, 0.62 + 0.3 * smoothstep(0.0, 0.6, water)), above(water));
  return mix(colour, 0.62 * lake, 0.8 * shore(land, water));
}
