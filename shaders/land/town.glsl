#version 300 es
precision highp float;
precision highp int;
#include ../include/ground.glsl
#include ../include/noise.glsl
#include ../include/light.glsl
#include ../include/shape.glsl
#include ../include/patterns.glsl
#include ../include/trees.glsl
#include ../include/town.glsl

const vec2 PLOT = vec2(0.85, 0.5);
// In world units.
const float GROUND_TOP = 0.032;

// The roofs of a town that is under water are dull with mud.
uniform float u_wet;
uniform vec3 u_roof;
uniform vec3 u_road;
uniform vec3 u_earth;
uniform vec3 u_crop;
uniform vec3 u_leaves;
uniform float u_fieldOpacity;

layout(location = 1) out vec4 o_shape;

float box(vec2 offset, vec2 halfSize) {
  vec2 inside = (halfSize - abs(offset)) * u_riverWidth;
  return coverage(min(inside.x, inside.y));
}

// Lays something over what is there. A map keeps its own relief, and has its light in its colours.
void lay(vec3 colour, float top, float wetness, float facing, float cover) {
  colour = mix(colour, vec3(dot(colour, vec3(0.3, 0.6, 0.1))), 0.2 * u_hasSky);
  o_colour = mix(o_colour, vec4(colour * mix(0.7 + 0.35 * facing, 1.0, u_hasSky), 1.0), cover);
  o_shape = mix(o_shape, shapeOf(top, wetness, facing, 1.0), cover);
}

// Whole plots are cleared one by one, but the river takes them a strip at a time.
void layFields(vec2 at, float level) {
  vec2 onGrid = toGrid() * (at + 0.55 * noise4(0.5 * at, u_id + 400).xy);
  float row = floor(onGrid.y / PLOT.y);
  vec4 ofRow = hash4(vec2(row, 1.0), u_id);
  vec2 size = PLOT * vec2(0.35 + 1.3 * ofRow.y, 1.0);
  vec2 plot = vec2(floor(onGrid.x / size.x + ofRow.x), row);
  vec2 middle = (plot + vec2(0.5 - ofRow.x, 0.5)) * size;
  vec4 random = hash4(plot, u_id + 100);
  float cleared = smoothstep(0.0, 0.03, fieldReach(middle * toGrid()) * (1.0 - 0.45 * random.x * random.x) - length(middle));
  float uneaten = coverage((fieldReach(at) + 0.3 - length(at)) * u_riverWidth);
  vec3 colour = mix(mix(u_crop, u_earth, random.y * random.y), u_leaves, 0.75 * smoothstep(0.35, 0.8, random.z));
  float furrows = stripes((random.w < 0.5 ? onGrid.x : onGrid.y) * u_riverWidth, 0.03, 0.4);
  colour *= 0.92 - 0.05 * furrows * step(0.7, random.y) + 0.26 * noise4(3.0 * at, u_id).z * vec3(1.2, 0.9, 0.8) + 0.12 * noise4(23.0 * at, u_id).z * visibleDetail(0.05);
  float isTended = 1.0 - 0.55 * max(u_stranded, u_lost);
  colour = mix(0.8 * u_leaves, colour, isTended);
  // Some plots have a hedge, which is what is left of the forest, and others run together.
  vec2 hedge = smoothstep(0.14, 0.17, noise4(1.6 * at, u_id + 700).xy) * (0.05 + 0.05 * noise4(15.0 * at, u_id).xy) * u_hasSky - 0.003;
  // A rough headland runs round each.
  float headland = 1.0 - box(onGrid - middle, 0.5 * size - 0.016 - 0.03 * noise4(11.0 * at, u_id).zw);
  colour = mix(colour, 0.8 * mix(u_leaves, u_crop, 0.35), 0.6 * headland * visibleDetail(0.03));
  lay(colour, GROUND_TOP, DRY_LAND, level, box(onGrid - middle, 0.5 * size - hedge) * cleared * uneaten * u_fieldOpacity * mix(isTended, 1.0, u_hasSky));
}

void main() {
  vec2 at = placeInTown();
  float level = facingSun(vec2(0.0)) + 0.05;
  o_colour = o_shape = vec4(0.0);
  layFields(at, level);

  vec2 onGrid = onStreetGrid(at);
  float built = builtUp(at);
  float inTown = smoothstep(0.02, 0.15, built);
  float detail = visibleDetail(0.8 * LOT.y * u_riverWidth);
  lay(mix(0.8 * u_leaves, 0.75 * u_earth, 0.3 + 0.5 * built), GROUND_TOP, DRY_LAND, level, inTown * u_fieldOpacity);
  vec4 ofYard = hash4(floor(onGrid / LOT), u_id + 900);
  lay(mix(u_leaves, u_road, 0.6 * ofYard.x) * (0.55 + 0.35 * ofYard.y), GROUND_TOP, DRY_LAND, level, 0.7 * step(ofYard.z + 0.02, built) * detail * u_hasSky);
  vec2 inBlock = (fract(onGrid / BLOCK) - 0.5) * BLOCK;
  lay(0.85 * u_road, GROUND_TOP, DRY_LAND, level, 0.6 * smoothstep(0.2, 0.5, built + 0.4 * noise4(4.0 * at, u_id).y) * mix(0.2, 1.0 - box(inBlock, 0.5 * BLOCK - 0.008), detail));
  Crown tree = crownAt(v_world + 0.02 * noise4(55.0 * v_world, 77).xy, 0.075, 0.46, 0.5 * inTown * (1.0 - 0.55 * built), 76);
  lay(u_leaves * (0.5 + 0.25 * tree.species), GROUND_TOP + 0.03 + 0.02 * tree.dome, ABOVE_FLOODS, leavesFacingSun(tree.slope), tree.cover * detail * u_hasSky);

  // Houses stand back from the street. The one in the middle is a church.
  vec2 lot = floor(onGrid / LOT);
  vec4 random = hash4(lot, u_id + 200);
  float isChurch = step(length(lot), 0.5);
  vec2 offset = onGrid - (lot + 0.5) * LOT + 0.07 * inBlock + 0.012 * (fract(9.0 * random.zw) - 0.5);
  vec2 halfSize = (random.y < 0.7 ? vec2(0.029, 0.018) : vec2(0.018, 0.024)) * (0.62 + 0.55 * random.w * (0.4 + built));
  vec2 pitch = random.y < 0.7 ? vec2(0.0, 1.0) : vec2(1.0, 0.0);
  float fromRidge = dot(offset / halfSize, pitch);
  vec3 roof = mix(mix(u_roof, u_earth, fract(7.0 * random.z)) * (0.6 + 0.45 * random.y), mix(u_road, u_road.ggg, 0.8) * (0.42 + 0.7 * fract(13.0 * random.z)), step(0.55, random.z) * u_fieldOpacity);
  // From afar, whole blocks differ as single houses do from near.
  vec4 ofBlock = hash4(floor(onGrid / BLOCK), u_id + 500);
  roof = mix(mix(mix(u_roof, u_earth, 0.4 * u_hasSky), 1.25 * mix(u_road, u_road.ggg, u_hasSky), ofBlock.x * u_fieldOpacity), roof, detail);
  roof = mix(roof, vec3(0.8 * dot(roof, vec3(0.33))), 0.8 * max(u_stranded, u_lost));
  roof = mix(roof, 0.7 * u_earth, 0.45 * u_wet);
  float house = mix(min(1.5 * built, 1.0) * (0.25 + 0.75 * ofBlock.y), step(random.x + 0.02, max(built, isChurch * built * 9.0)) * box(offset, halfSize), detail);
  float top = GROUND_TOP + (0.013 + 0.012 * built * random.w + 0.05 * isChurch * detail) - 0.006 * min(abs(fromRidge), 1.0);
  lay(roof, top + 0.1 * (1.0 - u_hasSky), ABOVE_FLOODS, facingSun(-0.6 * detail * sign(fromRidge) * pitch * toGrid()) + 0.05, house);
  // Roofs that are too small to see would sink, and a flooded town must still be found.
  o_shape.g *= 1.0 - (1.0 - detail) * smoothstep(0.1, 0.5, house);
  o_colour *= v_life;
  o_shape *= v_life * max(u_hasSky, smoothstep(0.1, 0.5, house));
}
