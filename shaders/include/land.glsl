#include ground.glsl
#include noise.glsl
#include visitors.glsl
#include smooth-sample.glsl
#include shape.glsl
#include light.glsl
#include grain.glsl

// Shared by the land shaders of all the looks. Each defines `shadeLand()`, which `main` below calls.

uniform highp sampler2D u_floodplain;
// Multiplies a texel's recency to make it 1 for land left this moment. It halves every u_halfLife seconds.
uniform float u_recency;
uniform float u_halfLife;
// The land's time in seconds, modulo u_cycle. Land that is u_memory seconds old has faded completely.
uniform float u_now;
uniform float u_cycle;
uniform float u_memory;
// What floodplain/relic.glsl has drawn.
uniform sampler2D u_relics;
// The base 2 logarithm of the occupancy grid, and its cells per world unit.
uniform highp sampler2D u_occupancy;
uniform float u_occupancyCells;
uniform vec2 u_worldCorner;
uniform bool u_seesBeyond;
// See renderer/view/land/terrain-texture.ts. The rectangle of the world that it covers, and its age in seconds.
uniform highp sampler2D u_terrain;
uniform vec4 u_terrainBounds;
uniform float u_terrainAge;
// BED, LOW_WATER, BAR and CLAY_SETTLING, and FILLING_SECONDS, from renderer/core/ground/heights.ts.
uniform vec4 u_heights;
uniform float u_fillingSeconds;
// How strongly hard ground shows.
uniform float u_hardGround;
// A real river's picture, with its top left corner and the vectors along its top and left edges.
uniform bool u_hasBaseMap;
uniform sampler2D u_baseMap;
uniform float u_baseMapOpacity;
uniform vec2 u_baseMapOrigin;
uniform mat2 u_baseMapAxes;
// Rises to 1 as a run's first scars fade. The occupancy grid, which is blurred, must then say where the river has been.
uniform float u_longRun;

uniform vec3 u_ground;
uniform vec3 u_land;
uniform vec3 u_lake;
// What floodplain/mark-colour.glsl has drawn.
uniform sampler2D u_markColours;

layout(location = 1) out vec4 o_shape;

// How far the edges of old channels wander, in world units. A look can define this before it includes this file.
#ifndef RAGGEDNESS
#define RAGGEDNESS 0.0
#endif

struct Land {
  float ridge;
  // The depth that a lake had here when it was cut off.
  float bed;
  // How strongly this was a visitor's bend, and that visitor's colour.
  float mark;
  vec3 visitor;
  // A pixel on an edge holds land of two ages, in seconds. `share` of it is the younger, and `age` is their blend.
  float younger;
  float older;
  float share;
  float age;
  // How much of the pixel the last minutes' floodplain covers, fading as that ages.
  float recent;
  // Where no recent floodplain covers it: an ancient channel's depth, its scroll bars' tone from -1 to 1, and its age.
  float relicBed;
  float relicTone;
  float relicAge;
  float occupancy;
  // From 0 on land that the river has never reached, to 1 on the valley's floor.
  float valley;
  // From 0 in the world, to 1 where nothing is simulated.
  float beyond;
  // In the model's metres above the valley's slope. `smoothHeight` leaves out what is finer than the ground's grid.
  float height;
  float smoothHeight;
  // Smooth noise from -0.5 to 0.5, in patches a third of a width across.
  vec4 patches;
};

float ageOf(float recency) {
  return clamp(-u_halfLife * log2(max(recency * u_recency, 1e-6)), 0.0, u_memory);
}

vec4 texelAt(vec2 pixel) {
  return texture(u_floodplain, pixel / u_targetSize);
}

// Cheaper than `texelAt` in software.
vec4 nearestTexel(vec2 pixel) {
  return texelFetch(u_floodplain, ivec2(clamp(pixel, vec2(0.0), u_targetSize - 1.0)), 0);
}

// 1 for new land, falling to 0 when it is u_memory seconds old. On a GPU, a number divided by itself can exceed 1.
float freshness(float age) {
  return max(1.0 - age / u_memory, 0.0);
}

// Each scroll bar's own shade, from -1 to 1. It is fixed when the bar is laid.
float toneOf(float age) {
  float laid = mod(u_now - age, u_cycle);
  return noise(vec2(laid / 1.3, 0.0), 1) + noise(vec2(laid / 6.0, 0.0), 2) - 1.0;
}

// How far below its settled height land lies, for its youth and for a lake's clay. Both run from 0 to 1.
float loweringOf(float youth, float clay) {
  return -u_heights.z * youth + clay * mix(u_heights.w, u_heights.z - u_heights.x, youth);
}

// Beyond its grid, the valley goes on as a plain floor between rolling uplands.
vec4 terrainAt(float beyond) {
  vec4 terrain = smoothSample(u_terrain, u_terrainBounds, v_world);
  if (!u_seesBeyond) return terrain;
  vec2 outward = abs(v_world) / u_worldCorner;
  vec2 hills = noise4(TURN * v_world * 0.09, 48).xy + 0.35 * noise4(v_world * 0.31, 49).xy;
  float side = smoothstep(0.8, 1.15, (u_worldCorner.x > u_worldCorner.y ? outward.y : outward.x) + 0.26 * hills.x);
  return mix(terrain, vec4(0.4 + 1.5 * hills.y + side * (20.0 + 9.0 * hills.y), 0.0, 0.0, 0.0), beyond);
}

// The ground's own height. The lines say where in each cell the young land and the lakes lie, and add scroll bars.
void readHeight(inout Land land) {
  vec4 terrain = terrainAt(land.beyond);
  float youth = mix(exp(-land.older / u_fillingSeconds), exp(-land.younger / u_fillingSeconds), land.share);
  // What the river has crossed since the keyframe was made is all bar.
  float isNew = mix(fadeOut(-1.0, 1.0, land.older - u_terrainAge), fadeOut(-1.0, 1.0, land.younger - u_terrainAge), land.share);
  land.smoothHeight = terrain.x - loweringOf(terrain.w, terrain.y);
  float fine = terrain.x * (1.0 - isNew) - loweringOf(youth, land.bed);
  float scrolls = (0.45 * land.ridge - 0.1 + 0.3 * toneOf(land.age)) * (1.0 - smoothstep(0.0, 0.2, land.bed));
  land.height = mix(land.smoothHeight, fine + scrolls, land.recent) + 0.07 * land.patches.z;
}

// Averaging ages across an edge would give a false age. So the two ages are found from the neighbouring texels, and a
// look can blend their colours.
Land readLand() {
  Land land;
  land.patches = noise4(TURN * v_world * 3.0, 41);
  vec2 outside = abs(v_world) - u_worldCorner;
  land.beyond = u_seesBeyond ? smoothstep(0.0, 4.0, max(outside.x, outside.y)) : 0.0;
  vec2 warp = RAGGEDNESS > 0.0 ? pixelAt(v_world + RAGGEDNESS * (land.patches.xy + (u_isClose ? 0.7 * noise4(v_world * 12.0, 37).xy : vec2(0.0)))) : gl_FragCoord.xy;
  vec4 here = RAGGEDNESS > 0.0 ? texelAt(warp) : nearestTexel(warp);
  vec4 around = vec4(nearestTexel(warp + 1.0).a, nearestTexel(warp + vec2(-1, 1)).a, nearestTexel(warp + vec2(1, -1)).a, nearestTexel(warp - 1.0).a);
  float most = max(here.a, max(max(around.x, around.y), max(around.z, around.w)));
  float least = min(here.a, min(min(around.x, around.y), min(around.z, around.w)));
  land.ridge = here.r;
  land.mark = smoothstep(0.1, 0.45, here.b);
  land.visitor = u_visitors[int(255.0 * texelFetch(u_markColours, ivec2(gl_FragCoord.xy), 0).r + 0.5)];
  land.younger = ageOf(most);
  land.older = ageOf(least);
  land.share = min((here.a - least + 1e-7) / (most - least + 1e-7), 1.0);
  land.age = mix(land.older, land.younger, land.share);
  land.recent = clamp(mix(smoothstep(0.0, 0.6, freshness(land.older)), smoothstep(0.0, 0.6, freshness(land.younger)), land.share), 0.0, 1.0) * (1.0 - land.beyond);
  land.age = mix(land.age, u_memory, land.beyond * land.beyond * land.beyond);
  // Blending into a float texture is not clamped.
  land.bed = max(here.g, 0.0);

  vec4 relic = texture(u_relics, (2.0 * warp - gl_FragCoord.xy) / u_targetSize);
  land.relicBed = relic.r * (1.0 - land.recent);
  land.relicTone = (2.0 * relic.g - relic.a) * (1.0 - land.recent);
  land.relicAge = relic.b / max(relic.a, 0.01);
  land.occupancy = texture(u_occupancy, 0.5 + v_world * u_occupancyCells / vec2(textureSize(u_occupancy, 0))).r * (1.0 - land.beyond);
  land.valley = max(smoothstep(0.3, 2.2, land.occupancy), max(land.recent, relic.a));
  readHeight(land);
  // Out there, the newest ancient channels stand for lakes.
  float farLake = relic.r * land.beyond * land.beyond * fadeOut(0.0, 0.05, land.relicAge);
  land.bed = max(land.bed, farLake);
  land.height = mix(land.height, u_heights.x, farLake);
  return land;
}

// A line where young land has cut across much older land.
float unconformity(Land land) {
  return 4.0 * land.share * (1.0 - land.share) * smoothstep(6.0, 30.0, land.older - land.younger);
}

// How deep a lake is, as a share of the river's depth at low water. Below zero it is dry.
float waterDepth(Land land) {
  return min((u_heights.y - land.height) / (u_heights.y - u_heights.x), land.bed - 0.04);
}

float slopeOf(float field) {
  return length(vec2(dFdx(field), dFdy(field)));
}

// How much of a pixel is above zero in a smooth field.
float coverageAboveZero(float field) {
  return clamp(field / max(slopeOf(field), 1e-6) / 1.2 + 0.5, 0.0, 1.0);
}

// A line this wide in the world, and never under a pixel, along the zeros of a smooth field.
float lineAt(float field, float slope, float width) {
  float drawn = max(width, pixelSize());
  return clamp((0.5 * drawn - abs(field) * pixelSize() / max(slope, 1e-6)) / pixelSize() + 0.5, 0.0, 1.0) * sqrt(width / drawn);
}

float shore(Land land, float water) {
  return lineAt(water, slopeOf(water), 0.035) * smoothstep(0.0, 0.04, land.bed);
}

// The outline of an ancient channel.
float relicOutline(Land land) {
  return lineAt(land.relicBed - 0.15, slopeOf(land.relicBed), 0.03) * smoothstep(0.02, 0.1, land.relicBed);
}

float hardnessAt(vec2 world) {
  vec2 outside = abs(world) - u_worldCorner;
  return fadeOut(0.0, 1.0, max(outside.x, outside.y)) * u_hardGround * textureLod(u_terrain, (world - u_terrainBounds.xy) / (u_terrainBounds.zw - u_terrainBounds.xy), 0.0).z;
}

// Hard ground, drawn as dots, as on a geological map.
float hardGroundStipple(Land land) {
  vec2 turned = TURN * v_world;
  vec2 cell = floor(2.6 * turned);
  vec2 middle = (cell + 0.5) / 2.6;
  float hardness = hardnessAt(middle * TURN);
  vec2 jitter = hash4(cell, 22).xy - 0.5;
  // Fresh sediment half hides it.
  float bare = 1.0 - 0.75 * smoothstep(0.4, 0.9, freshness(land.younger));
  return hardness * bare * coverage(0.065 * hardness - length(turned - middle - 0.2 * jitter));
}

// 0 in the middle of the world, 1 in its corners.
float vignette() {
  vec2 place = min(abs(v_world / u_worldCorner), 1.0);
  return 0.5 * dot(place, place);
}

// How much a smooth height, in metres, falls toward the sun for each world unit. That slope faces the light.
float litSlope(float height) {
  return -dot(gradientOf(height), sunward());
}

// A map's height, in world units: about ten times the true one on the valley's floor, and less up its sides.
float mapRelief(float metres) {
  float above = max(metres - u_heights.y, 0.0);
  return MAX_RELIEF * above / (above + 5.0) * 1.15;
}

// What a look makes of the land. shape.glsl explains all but the colour.
struct Surface {
  vec3 colour;
  float top;
  float wetness;
  float facing;
};

Surface mapSurface(Land land, vec3 colour) {
  // The steps between scroll bars would break the lines that are drawn along them.
  return Surface(colour, mapRelief(land.smoothHeight), DRY_LAND, 0.0);
}

// The picture shows only where the river has not been. It fades at its edges.
void addBaseMap(inout Surface surface, Land land) {
  vec2 uv = inverse(u_baseMapAxes) * (v_world - u_baseMapOrigin);
  vec2 fromEdge = min(uv, 1.0 - uv) * vec2(length(u_baseMapAxes[0]), length(u_baseMapAxes[1]));
  float eaten = max(smoothstep(0.0, 0.5, land.recent), u_longRun * smoothstep(0.6, 1.6, land.occupancy));
  vec4 picture = texture(u_baseMap, uv) * u_baseMapOpacity * (1.0 - eaten) * smoothstep(0.0, 0.5, min(fromEdge.x, fromEdge.y));
  surface.colour = picture.rgb + surface.colour * (1.0 - picture.a);
  // An air photograph has its own trees and shadows.
  surface.top = mix(surface.top, 0.04, picture.a * u_hasSky);
  surface.wetness = mix(surface.wetness, DRY_LAND, picture.a);
  surface.facing = mix(surface.facing, facingSun(vec2(0.0)), picture.a);
}

Surface shadeLand(Land land);

void main() {
  Land land = readLand();
  Surface surface = shadeLand(land);
  if (u_hasBaseMap) addBaseMap(surface, land);
  o_colour = vec4(surface.colour + dither(), 1.0);
  o_shape = vec4(surface.top / MAX_RELIEF, surface.wetness, surface.facing, groundCode(land.height));
}
