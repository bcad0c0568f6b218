#include frame.glsl
#include noise.glsl

// What every look of the land is made from. A look defines `look()`, and `main` here writes it out.

uniform highp sampler2D u_floodplain;
// Multiplies a texel's recency to make it 1 for land left this moment. It halves every u_halfLife seconds.
uniform float u_recency;
uniform float u_halfLife;
// The show's time in seconds, wrapped at u_window. Land of that age has faded into deep time.
uniform float u_now;
uniform float u_window;
// Each texel is the base 2 logarithm of how long the river has ever spent there.
uniform highp sampler2D u_deep;
uniform float u_deepCells;
uniform vec2 u_corner;
uniform float u_bedrock;

uniform vec3 u_ground;
uniform vec3 u_land;
uniform vec3 u_lake;
uniform vec3 u_visitor;

in vec2 v_world;
out vec4 o_colour;

// Seconds until the deepest part of a lake has silted up.
const float LAKE_LIFE = 170.0;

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
  return clamp(-u_halfLife * log2(max(recency * u_recency, 1e-6)), 0.0, u_window);
}

vec4 texelAt(vec2 offset) {
  return texture(u_floodplain, (gl_FragCoord.xy + offset) / vec2(textureSize(u_floodplain, 0)));
}

// Ages cannot be averaged, but an edge's two sides can be told from its neighbours, and their colours can.
Land readLand() {
  vec4 here = texelAt(vec2(0.0));
  vec4 around = vec4(texelAt(vec2(1, 1)).a, texelAt(vec2(-1, 1)).a, texelAt(vec2(1, -1)).a, texelAt(vec2(-1, -1)).a);
  float most = max(here.a, max(max(around.x, around.y), max(around.z, around.w)));
  float least = min(here.a, min(min(around.x, around.y), min(around.z, around.w)));
  return Land(here.r, here.g, smoothstep(0.1, 0.45, here.b), ageOf(most), ageOf(least), (here.a - least + 1e-7) / (most - least + 1e-7));
}

// 1 for new land, falling to 0 at the end of the window.
float freshness(float age) {
  return 1.0 - age / u_window;
}

// Each scroll bar's own shade, from -1 to 1. It is fixed when the bar is laid.
float toneOf(float age) {
  float laid = mod(u_now - age, u_window);
  return noise(vec2(laid / 1.3, 0.0), 1) + noise(vec2(laid / 6.0, 0.0), 2) - 1.0;
}

// A line where young land has cut across much older.
float unconformity(Land land) {
  return 4.0 * land.share * (1.0 - land.share) * smoothstep(6.0, 30.0, land.older - land.younger);
}

// How deep a lake still is. Below zero it is dry.
float waterIn(Land land) {
  return land.bed - 0.04 - mix(land.older, land.younger, land.share) / LAKE_LIFE;
}

// How much of a pixel is above zero in a smooth field.
float above(float field) {
  return clamp(field / max(length(vec2(dFdx(field), dFdy(field))), 1e-6) / 1.2 + 0.5, 0.0, 1.0);
}

// A line this wide in the world, and never under a pixel, along the zeros of a smooth field.
float lineAt(float field, float slope, float width) {
  float drawn = max(width, u_pixel);
  return clamp((0.5 * drawn - abs(field) * u_pixel / max(slope, 1e-6)) / u_pixel + 0.5, 0.0, 1.0) * sqrt(width / drawn);
}

float slopeOf(float field) {
  return length(vec2(dFdx(field), dFdy(field)));
}

float shore(Land land, float water) {
  return lineAt(water, slopeOf(water), 0.035) * smoothstep(0.0, 0.04, land.bed);
}

// A quadratic spline through the raster, whose contours stay smooth at any size.
float deepTime() {
  ivec2 size = textureSize(u_deep, 0);
  vec2 at = v_world * u_deepCells + vec2(size / 2);
  vec2 t = fract(at);
  vec2 weights[3] = vec2[](0.5 * (1.0 - t) * (1.0 - t), 0.5 + t * (1.0 - t), 0.5 * t * t);
  float sum = 0.0;
  for (int row = 0; row < 3; row++) {
    for (int column = 0; column < 3; column++) {
      ivec2 cell = clamp(ivec2(floor(at)) + ivec2(column - 1, row - 1), ivec2(0), size - 1);
      sum += weights[column].x * weights[row].y * texelFetch(u_deep, cell, 0).r;
    }
  }
  return sum;
}

// One terrace for each doubling of the time that the river has spent.
float terraces(float deep) {
  return lineAt(fract(deep + 0.5) - 0.5, slopeOf(deep), 0.03) * smoothstep(0.5, 0.9, deep);
}

// Hard ground, stippled as a map would have it. The patches are those of renderer/river/geology.ts.
float bedrock(Land land) {
  vec2 turned = mat2(0.8, -0.6, 0.6, 0.8) * v_world;
  vec2 cell = floor(2.6 * turned);
  vec2 middle = (cell + 0.5) / 2.6;
  float hardness = smoothstep(0.5, 0.72, 0.7 * noise(middle / 7.0, 20) + 0.3 * noise(middle / 3.0, 21));
  vec2 jitter = vec2(hash(ivec3(cell, 22)), hash(ivec3(cell, 23))) - 0.5;
  // Fresh sediment half hides it.
  float bare = 1.0 - 0.75 * smoothstep(0.4, 0.9, freshness(land.younger));
  return u_bedrock * hardness * bare * cover(0.055 * hardness - length(turned - middle - 0.2 * jitter));
}

// 0 in the middle of the world, 1 in its corners.
float outward() {
  vec2 place = min(abs(v_world / u_corner), 1.0);
  return 0.5 * dot(place, place);
}

vec3 look();

void main() {
  // Dithered, because dark gradients band in eight bits.
  o_colour = vec4(look() + (hash(ivec3(gl_FragCoord.xy, -1)) - 0.5) / 255.0, 1.0);
}
