#version 300 es
precision highp float;
precision highp int;
#include ../include/ground.glsl
#include ../include/noise.glsl
#include ../include/town.glsl

const vec3 LAMP = vec3(1.0, 0.68, 0.32);
const float LAMP_RADIUS = 0.011;

// Street lamps and windows, and the glow that they make together. It is all added light.
void main() {
  vec2 at = placeInTown();
  vec2 onGrid = onStreetGrid(at) / (1.5 * LOT.x);
  vec4 random = hash4(floor(onGrid), u_id + 600);
  float built = builtUp(at) * (1.0 - 0.7 * u_stranded);
  float radius = max(LAMP_RADIUS, 0.8 * pixelSize() / u_riverWidth);
  float away = length(fract(onGrid) - 0.3 - 0.4 * random.xy) * 1.5 * LOT.x / radius;
  float lamp = step(random.z, 0.7 * built - 0.01) * (0.4 + random.w) * (exp(-away * away) + 0.2 * fadeOut(0.0, 3.2, away));
  float lamps = mix(1.3 * built * pow(max(noise(9.0 * at, u_id), 1e-3), 3.0), lamp, smoothstep(2.0, 4.5, 1.5 * LOT.x * u_riverWidth / mix(pixelWidth(), pixelSize(), 0.5)));
  float glow = 0.2 * (0.3 + u_growth) * pow(max(1.0 - length(v_offset), 0.0), 3.0) + 0.04 * built;
  o_colour = vec4(mix(LAMP, vec3(0.8, 0.9, 1.0), step(0.72, random.x) * min(lamp, 1.0)) * (lamps + glow) + 0.3 * lamps * lamps, 0.0) * v_life;
}
