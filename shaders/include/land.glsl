#include viewport.glsl
#include noise.glsl

// Shared by all the looks. Each look defines `landColour()`, which `main` below calls.

uniform highp sampler2D u_floodplain;
// Multiplies a texel's recency to make it 1 for land left this moment. It halves every u_halfLife seconds.
uniform float u_recency;
uniform float u_halfLife;
// The show's time in seconds, modulo u_memory. Land that is u_memory seconds old has faded completely.
uniform float u_now;
uniform float u_memory;
// The base 2 logarithm of the occupancy grid, and its cells per world unit.
uniform highp sampler2D u_occupancy;
uniform float u_occupancyCells;
uniform vec2 u_worldCorner;
// Hardness from 0 to 1, the rectangle of the world that the texture covers, and how strongly it is stippled.
uniform sampler2D u_hardness;
uniform vec4 u_hardnessBounds;
uniform float u_hardGround;
// Seconds until the deepest part of a lake is dry.
uniform float u_lakeLife;

uniform vec3 u_ground;
uniform vec3 u_land;
uniform vec3 u_lake;
uniform vec3 u_visitor;

in vec2 v_world;
out vec4 o_colour;



struct Land {
  float ridge;
  // The depth that a lake had here when it was cut off.
  float bed;
  float mark;
  // A pixel on an edge holds land of two ages, in seconds. `share` of it is the younger.
  float younger;
  float older;
  float share;
};

float ageOf(float recency) {
  return clamp(-u_halfLife * log2(max(recency * u_recency, 1e-6)), 0.0, u_memory);
}

vec4 texelAt(vec2 offset) {
  return texture(u_floodplain, (gl_FragCoord.xy + offset) / vec2(textureSize(u_floodplain, 0)));
}

// Averaging ages across an edge would give a false age. So the two ages are found from the neighbouring texels, and
// each look blends their colours.
Land readLand() {
  vec4 here = texelAt(vec2(0.0));
  vec4 around = vec4(texelAt(vec2(1, 1)).a, texelAt(vec2(-1, 1)).a, texelAt(vec2(1, -1)).a, texelAt(vec2(-1, -1)).a);
  float most = max(here.a, max(max(around.x, around.y), max(around.z, around.w)));
  float least = min(here.a, min(min(around.x, around.y), min(around.z, around.w)));
  return Land(here.r, here.g, smoothstep(0.1, 0.45, here.b), ageOf(most), ageOf(least), (here.a - least + 1e-7) / (most - least + 1e-7));
}

// 1 for new land, falling to 0 when it is u_memory seconds old.
float freshness(float age) {
  return 1.0 - age / u_memory;
}

// Each scroll bar's own shade, from -1 to 1. It is fixed when the bar is laid.
float toneOf(float age) {
  float laid = mod(u_now - age, u_memory);
  return noise(vec2(laid / 1.3, 0.0), 1) + noise(vec2(laid / 6.0, 0.0), 2) - 1.0;
}

// A line where young land has cut across much older land.
float unconformity(Land land) {
  return 4.0 * land.share * (1.0 - land.share) * smoothstep(6.0, 30.0, land.older - land.younger);
}

// How deep a lake still is. Below zero it is dry.
float waterDepth(Land land) {
  return land.bed - 0.04 - mix(land.older, land.younger, land.share) / u_lakeLife;
}

// How much of a pixel is above zero in a smooth field.
float coverageAboveZero(float field) {
  return clamp(field / max(length(vec2(dFdx(field), dFdy(field))), 1e-6) / 1.2 + 0.5, 0.0, 1.0);
}

// A line this wide in the world, and never under a pixel, along the zeros of a smooth field.
float lineAt(float field, float slope, float width) {
  float drawn = max(width, u_pixelSize);
  return clamp((0.5 * drawn - abs(field) * u_pixelSize / max(slope, 1e-6)) / u_pixelSize + 0.5, 0.0, 1.0) * sqrt(width / drawn);
}

float slopeOf(float field) {
  return length(vec2(dFdx(field), dFdy(field)));
}

float shore(Land land, float water) {
  return lineAt(water, slopeOf(water), 0.035) * smoothstep(0.0, 0.04, land.bed);
}

// Samples the occupancy with a quadratic spline, so that its contours are smooth at any size.
float occupancyLevel() {
  ivec2 size = textureSize(u_occupancy, 0);
  vec2 at = v_world * u_occupancyCells + vec2(size / 2);
  vec2 t = fract(at);
  vec2 weights[3] = vec2[](0.5 * (1.0 - t) * (1.0 - t), 0.5 + t * (1.0 - t), 0.5 * t * t);
  float sum = 0.0;
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 3; column++) {
      ivec2 cell = clamp(ivec2(floor(at)) + ivec2(column - 1, row - 1), ivec2(0), size - 1);
      sum += weights[column].x * weights[row].y * texelFetch(u_occupancy, cell, 0).r;
    }
  }
  return sum;
}

// One contour for each doubling of the time that the river has spent in a place.
float occupancyContours(float occupancy) {
  return lineAt(fract(occupancy + 0.5) - 0.5, slopeOf(occupancy), 0.03) * smoothstep(0.5, 0.9, occupancy);
}

// Hard ground, drawn as dots, as on a geological map.
float hardGroundStipple(Land land) {
  vec2 turned = mat2(0.8, -0.6, 0.6, 0.8) * v_world;
  vec2 cell = floor(2.6 * turned);
  vec2 middle = (cell + 0.5) / 2.6;
  vec2 centre = middle * mat2(0.8, -0.6, 0.6, 0.8);
  float hardness = textureLod(u_hardness, (centre - u_hardnessBounds.xy) / (u_hardnessBounds.zw - u_hardnessBounds.xy), 0.0).r;
  vec2 jitter = vec2(hash(ivec3(cell, 22)), hash(ivec3(cell, 23))) - 0.5;
  // Fresh sediment half hides it.
  float bare = 1.0 - 0.75 * smoothstep(0.4, 0.9, freshness(land.younger));
  return u_hardGround * hardness * bare * coverage(0.055 * hardness - length(turned - middle - 0.2 * jitter));
}

// 0 in the middle of the world, 1 in its corners.
float vignette() {
  vec2 place = min(abs(v_world / u_worldCorner), 1.0);
  return 0.5 * dot(place, place);
}

vec3 landColour();

void main() {
  // Dithered, because dark gradients band in eight bits.
  o_colour = vec4(landColour() + (hash(ivec3(gl_FragCoord.xy, -1)) - 0.5) / 255.0, 1.0);
}
