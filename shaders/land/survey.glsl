#version 300 es
precision highp float;
precision highp int;
#include ../include/land.glsl
#include ../include/patterns.glsl

uniform vec3 u_inks[5];
// Seconds between dated courses.
uniform float u_courseInterval;

// Which ink belongs to land of some age: that of the first dated course after it was laid.
int inkOf(float age) {
  return int(ceil((mod(u_now - age, u_cycle) - 0.4) / u_courseInterval)) % 5;
}

// Recent land has a plain tint. Once its course has left the legend, it is hatched instead, and fades.
vec3 tintOf(float age, vec3 paper) {
  int ink = inkOf(age);
  float plain = fadeOut(3.0 * u_courseInterval, 6.0 * u_courseInterval, age);
  float pattern = mix(0.05 + 0.36 * hatching(v_world, ink), 0.27, plain);
  float strength = pattern * smoothstep(0.0, 0.6, freshness(age));
  return mix(paper, paper * mix(u_inks[ink], u_land, 0.12), strength * (1.0 + 0.22 * toneOf(age)));
}

vec3 paperAt() {
  float mottle = noise(0.09 * v_world, 3) + 0.5 * noise(0.33 * v_world, 4) - 0.75;
  return mix(u_ground, u_land, 0.02 * mottle + 0.11 * vignette() * vignette() + 0.015);
}

Surface shadeLand(Land land) {
  vec3 paper = mix(paperAt(), u_land, 0.003 * land.occupancy + 0.005 * land.patches.w);
  // Ancient channels take the inks in order of age.
  int relicInk = int(land.relicAge * 12.0) % 5;
  float relicTint = smoothstep(0.08, 0.55, land.relicBed) * (0.14 + 0.4 * hatching(v_world, relicInk));
  paper = mix(paper, paper * u_inks[relicInk], relicTint);
  vec3 colour = mix(tintOf(land.older, paper), tintOf(land.younger, paper), land.share);
  colour = mix(colour, land.visitor, 0.16 * land.mark * freshness(land.younger));

  float fresh = freshness(land.younger);
  vec2 grid = (fract(v_world / 10.0 + 0.5) - 0.5) * 10.0;
  float ink = 0.3 * relicOutline(land) + 0.07 * max(land.relicTone, 0.0);
  ink += 0.13 * max(lineAt(grid.x, pixelSize(), 0.025), lineAt(grid.y, pixelSize(), 0.025));
  ink += fresh * (0.2 + 0.25 * fresh * fresh) * (smoothstep(0.15, 1.0, land.ridge) + unconformity(land));
  // The valley's sides have a contour every two metres.
  float contours = 0.5 * land.smoothHeight;
  ink += 0.3 * lineAt(fract(contours + 0.5) - 0.5, slopeOf(contours), 0.03) * smoothstep(1.4, 1.6, contours) * (1.0 - land.recent);
  // A silted lake is stippled, as marsh is on a map.
  ink += 0.5 * fresh * dots(TURN * v_world, 0.25, 0.1) * smoothstep(0.03, 0.2, land.bed);
  colour = mix(colour, u_land, ink + 0.7 * hardGroundStipple(land));

  float water = waterDepth(land);
  vec3 lake = mix(u_lake, mix(land.visitor, u_ground, 0.45), land.mark);
  colour = mix(colour, mix(paper, lake, 0.62 + 0.3 * smoothstep(0.0, 0.6, water)), coverageAboveZero(water));
  return mapSurface(land, mix(colour, 0.62 * lake, 0.8 * shore(land, water)));
}
