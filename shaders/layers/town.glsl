#version 300 es
precision highp float;
precision highp int;
#include ../include/viewport.glsl
#include ../include/noise.glsl
#include ../include/sun.glsl
#include ../include/patterns.glsl

// Lengths here are in river widths, from the middle of the town.
const int DIRECTIONS = 12;
const vec2 PLOT = vec2(1.25, 0.85);
const float HOUSE_LOT = 0.5;

uniform int u_id;
// How far the fields reach in each direction.
uniform float u_farmland[DIRECTIONS];
uniform float u_growth;
uniform float u_stranded;
uniform float u_lost;
// 1 draws nothing but the roofs. Those of a town that is under water are dull with mud.
uniform float u_roofsOnly;
uniform float u_wet;
uniform float u_radius;
uniform float u_riverWidth;
uniform vec3 u_roof;
uniform vec3 u_road;
uniform vec3 u_earth;
uniform vec3 u_crop;
uniform float u_fieldOpacity;

in vec2 v_offset;
in float v_life;
out vec4 o_colour;

float fieldReach(vec2 toward) {
  float direction = (atan(toward.y, toward.x + 1e-6) / 6.2832 + 1.0) * float(DIRECTIONS);
  return mix(u_farmland[int(direction) % DIRECTIONS], u_farmland[(int(direction) + 1) % DIRECTIONS], fract(direction));
}

float box(vec2 offset, vec2 halfSize) {
  vec2 inside = (halfSize - abs(offset)) * u_riverWidth;
  return coverage(min(inside.x, inside.y));
}

vec4 over(vec4 below, vec3 colour, float opacity) {
  return mix(below, vec4(colour, 1.0), opacity);
}

// Whole plots are cleared one by one, but the river takes them a strip at a time.
vec4 fields(vec2 at, vec2 onGrid, mat2 toGrid) {
  float row = floor(onGrid.y / PLOT.y);
  float shift = hash4(vec2(row, 1.0), u_id).x;
  vec2 plot = vec2(floor(onGrid.x / PLOT.x + shift), row);
  vec2 middle = (plot + vec2(0.5 - shift, 0.5)) * PLOT;
  vec4 random = hash4(plot, u_id + 100);
  float cleared = smoothstep(0.0, 0.15, fieldReach(middle * toGrid) - length(middle) - 1.3 * random.x);
  float uneaten = coverage((fieldReach(at) + 0.3 - length(at)) * u_riverWidth);
  vec3 colour = mix(u_crop, u_earth, random.y * random.y) * mix(vec3(1.0), vec3(0.72, 0.95, 0.7), step(0.62, random.z));
  float furrows = stripes((random.w < 0.5 ? onGrid.x : onGrid.y) * u_riverWidth, 0.17, 0.4);
  float isTended = 1.0 - 0.55 * max(u_stranded, u_lost);
  return vec4(colour * (1.0 - 0.16 * furrows), 1.0) * box(onGrid - middle, 0.5 * PLOT - 0.035) * cleared * uneaten * u_fieldOpacity * isTended;
}

void main() {
  vec2 at = v_offset * u_radius / u_riverWidth;
  float angle = 6.2832 * hash(ivec3(u_id, 0, 71));
  mat2 toGrid = mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
  vec2 onGrid = toGrid * at;
  vec4 colour = fields(at, onGrid, toGrid);

  float size = mix(0.9, 1.9, u_growth);
  float inTown = coverage((min(size, fieldReach(at) + 0.2) - length(at) + 0.6 * noise4(1.5 * at, u_id).x) * u_riverWidth);
  colour = over(colour, 0.62 * mix(u_earth, u_crop, 0.4), inTown * u_fieldOpacity);
  vec2 fromStreet = abs(fract(onGrid / (2.0 * HOUSE_LOT) + 0.5) - 0.5) * 2.0 * HOUSE_LOT;
  colour = over(colour, u_road, 0.8 * inTown * coverage((0.04 - min(fromStreet.x, fromStreet.y)) * u_riverWidth));

  colour *= 1.0 - u_roofsOnly;

  vec2 lot = floor(onGrid / HOUSE_LOT);
  vec2 middle = (lot + 0.5) * HOUSE_LOT;
  vec4 random = hash4(lot, u_id + 200);
  float isBuilt = step(length(middle) + 0.5 * random.x, min(size + 0.1, fieldReach(middle * toGrid) + 0.2)) * step(0.6 * u_lost, random.w);
  vec2 halfSize = random.y < 0.5 ? vec2(0.19, 0.13) : vec2(0.13, 0.19);
  vec2 offset = onGrid - middle;
  colour = over(colour, vec3(0.0), 0.5 * isBuilt * box(offset + 0.07 * (toGrid * SUN), halfSize) * u_fieldOpacity * (1.0 - u_roofsOnly));
  // Each roof has a lit slope and a shaded one.
  vec2 slope = random.y < 0.5 ? vec2(0.0, sign(offset.y)) : vec2(sign(offset.x), 0.0);
  vec3 roof = mix(u_roof, u_road, step(0.7, random.z) * u_fieldOpacity) * (1.0 + 0.2 * dot(slope, toGrid * SUN));
  roof = mix(roof, vec3(0.8 * dot(roof, vec3(0.33))), 0.8 * max(u_stranded, u_lost));
  roof = mix(roof, 0.7 * u_earth, 0.45 * u_wet);
  o_colour = over(colour, roof, isBuilt * box(offset, halfSize)) * v_life;
}
