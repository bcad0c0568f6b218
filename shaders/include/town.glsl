// The plan of a town. Lengths are in river widths, from its middle.

const int DIRECTIONS = 12;
// A house has a lot, and streets run round each block of lots.
const vec2 LOT = vec2(0.078, 0.07);
const vec2 BLOCK = vec2(4.0, 2.0) * LOT;

uniform int u_id;
// How far the fields reach in each direction.
uniform float u_farmland[DIRECTIONS];
uniform float u_growth;
uniform float u_stranded;
uniform float u_lost;
uniform float u_radius;
uniform float u_riverWidth;

in vec2 v_offset;
in float v_life;

float fieldReach(vec2 toward) {
  float direction = (atan(toward.y, toward.x + 1e-6) / 6.2832 + 1.0) * float(DIRECTIONS);
  return mix(u_farmland[int(direction) % DIRECTIONS], u_farmland[(int(direction) + 1) % DIRECTIONS], fract(direction));
}

mat2 toGrid() {
  float angle = 6.2832 * hash(ivec3(u_id, 0, 71));
  return mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
}

vec2 placeInTown() {
  return v_offset * u_radius / u_riverWidth;
}

// The streets bend a little, as if they followed the land.
vec2 onStreetGrid(vec2 at) {
  return toGrid() * at + 0.3 * noise4(1.1 * at, u_id + 300).xy;
}

// The share of lots that have a house. A town grows in quarters and along its lanes, and has a few farms beyond. The
// river takes it with the fields.
float builtUp(vec2 at) {
  vec4 quarters = noise4(1.25 * at + 0.5, u_id);
  float lane = fadeOut(0.02, 0.11, min(abs(quarters.y), abs(quarters.z)));
  float size = mix(0.6, 1.35, u_growth) * (1.0 + 1.3 * quarters.x + 0.55 * lane);
  float farms = 0.5 * smoothstep(0.43, 0.47, noise4(3.3 * at, u_id + 800).x) * fadeOut(2.2, 2.8, length(at)) * u_growth;
  return max(fadeOut(0.25, 1.0, length(at) / size), farms) * fadeOut(0.0, 0.2, length(at) - fieldReach(at) - 0.1) * (1.0 - 0.6 * u_lost);
}
