#version 300 es
precision highp float;
precision highp int;
#define RAGGEDNESS 0.13
#include ../include/land.glsl
#include ../include/patterns.glsl
#include ../include/sun.glsl
#include ../include/trees.glsl
#include ../include/fields.glsl

uniform vec3 u_river;
uniform vec3 u_sand;
uniform vec3 u_grass;
uniform vec3 u_marsh;
uniform vec3 u_crop;
uniform vec3 u_soil;
// The share of old land that is farmed.
uniform float u_farmland;

// Ages in seconds. Real plants would take over in a blink at seven years a second, so they are drawn far slower.
const float SAND_UNTIL = 3.2;
const float SCRUB_FROM = 5.0;
const float FOREST_FROM = 20.0;
const float OLD_FOREST_FROM = 150.0;
const float FARMED_FROM = 48.0;

const float TREE_SPACING = 0.15;
const float GIANT_SPACING = 0.33;

// The height of the plants on land of some age, from 0 to 1.
float plantHeight(float age) {
  return 0.6 * smoothstep(SCRUB_FROM, 1.5 * FOREST_FROM, age) + 0.4 * smoothstep(FOREST_FROM, OLD_FOREST_FROM, age);
}

vec3 cropColour(Field field, vec4 middling) {
  float kind = field.random.x;
  vec3 colour = mix(u_grass, u_land, 0.9 * field.random.y);
  if (kind > 0.52) colour = mix(u_crop, u_grass, 0.8 * field.random.y);
  if (kind > 0.86) colour = mix(u_soil, u_crop, 0.5 * field.random.y);
  float furrows = stripes(field.acrossFurrows, 0.13 + 0.1 * field.random.z, 0.3) - 0.3;
  return 0.86 * colour * (1.0 - 0.09 * furrows * step(0.3, kind) + 0.16 * middling.y);
}

// A lake starts as muddy as the river, clears to green, and darkens as leaves stain it.
vec3 lakeColour(Land land, float depth, vec4 middling) {
  vec3 clearing = mix(u_lake, u_river, 0.3) * vec3(0.95, 1.14, 1.12);
  vec3 colour = mix(u_river, clearing, smoothstep(1.0, 14.0, land.age * (0.7 + land.bed + middling.y)));
  colour = mix(colour, 0.72 * u_lake, smoothstep(18.0, 75.0, land.age));
  colour = mix(colour, mix(colour, u_marsh, 0.35), fadeOut(0.0, 0.2, depth));
  colour *= 1.0 + 0.22 * middling.x + 0.1 * land.patches.z - 0.12 * smoothstep(0.3, 0.9, depth) * smoothstep(2.0, 12.0, land.age);
  return mix(colour, land.visitor * (0.35 + 0.6 * colour.g), 0.55 * land.mark);
}

vec3 landColour(Land land, inout float height) {
  vec4 broad = noise4(v_world * 0.085, 42);
  vec4 middling = noise4(TURN * v_world * 0.6, 44);
  vec4 fine = noise4(v_world * TURN * 17.0, 45) * visibleDetail(0.06);

  float hardness = hardnessAt(v_world);

  // Scroll bars grow at their own rates, which makes the stripes.
  float blendedAge = exp(mix(log(land.older + 1.0), log(land.younger + 1.0), land.share)) - 1.0;
  float tone = toneOf(land.share > 0.5 ? land.younger : land.older) * land.recent;
  float age = blendedAge * exp(0.9 * tone + 0.4 * land.patches.z + 0.35 * middling.w);
  float depth = waterDepth(land) + 0.13 * land.patches.w * smoothstep(0.0, 40.0, land.age) + 0.04 * fine.x;
  float lakeBed = smoothstep(0.05, 0.4, land.bed) * land.recent;
  float secondsDry = -depth * 1.6 * u_fillingSeconds;

  // The ground between the trees.
  vec3 sand = u_sand * (0.93 + 0.12 * tone + 0.08 * fine.y - 0.14 * land.ridge);
  vec3 grass = mix(u_grass, u_land, 0.5 * smoothstep(SCRUB_FROM, FOREST_FROM, age)) * (1.0 + 0.2 * fine.z + 0.14 * land.patches.w);
  vec3 ground = mix(sand, grass, smoothstep(0.65 * SAND_UNTIL, 1.5 * SAND_UNTIL, age * (1.0 + 0.9 * fine.w)));
  float marsh = lakeBed * fadeOut(15.0, 75.0, secondsDry) * smoothstep(3.0, 12.0, land.age);
  ground = mix(ground, mix(u_marsh, u_land, 0.3 + 0.8 * middling.y) * (0.95 + 0.3 * land.patches.x + 0.25 * fine.z), marsh);
  float density = smoothstep(0.7 * SCRUB_FROM, FOREST_FROM, age) * (1.0 - smoothstep(0.0, 0.8, marsh));

  // Swamp forest marks a dry lake for good.
  float maturity = smoothstep(0.0, 1.0, log(max(age / (0.8 * FOREST_FROM), 1.0)) / log(1.6 * OLD_FOREST_FROM / FOREST_FROM));
  float oldChannel = max(lakeBed, smoothstep(0.05, 0.5, land.relicBed) * (1.15 - 0.5 * land.relicAge));
  maturity *= 1.0 - (0.38 + 0.3 * middling.x) * oldChannel;
  float scrolls = tone * (0.46 - 0.16 * maturity) * (1.0 - lakeBed) + 0.1 * land.ridge * land.recent + 0.3 * land.relicTone;

  if (u_farmland > 0.0) {
    Field field = fieldAt(v_world + 1.6 * broad.xz + 0.12 * middling.xy);
    float isFarmed = step(field.random.z * 0.3 + 0.7 * smoothstep(0.15, 0.4, broad.w) + 0.2 * hardness, u_farmland * 0.9);
    float clearedAt = FARMED_FROM * (1.0 + 0.9 * field.random.w);
    float cleared = isFarmed * smoothstep(clearedAt, clearedAt + 25.0, land.age) * (1.0 - smoothstep(0.3, 0.6, lakeBed));
    // Old channels show through the crops as marks in the soil.
    vec3 crop = cropColour(field, middling) * (1.0 + 0.07 * fine.z + 0.7 * scrolls) * mix(vec3(1.0), vec3(0.72, 0.85, 0.8), oldChannel);
    crop = mix(crop, 0.85 * u_sand, 0.8 * lineAt(field.fromLane, u_pixelSize, 0.045));
    ground = mix(ground, crop, cleared);
    float hedge = fadeOut(0.03, 0.11, field.fromHedge) * smoothstep(-0.25, 0.1, middling.z) * smoothstep(0.03, 0.08, field.fromLane);
    density = mix(density, 0.8 * hedge + 0.012, cleared);
  }

  vec2 leafy = v_world + 0.07 * fine.xy;
  Canopy trees = canopyAt(leafy + 0.1 * land.patches.zw, TREE_SPACING, density, 46);
  Canopy giants = canopyAt(leafy + 0.2 * land.patches.yx, GIANT_SPACING, (0.2 + 0.4 * middling.y) * density * maturity * maturity, 47);
  float detail = visibleDetail(TREE_SPACING);
  vec3 forest = mix(mix(u_grass, u_land, 0.55 + 0.45 * smoothstep(SCRUB_FROM, FOREST_FROM, age)), u_ground, maturity);
  forest *= 1.0 + (scrolls + 0.26 * broad.x + 0.16 * middling.z + 0.08 * land.patches.w) * vec3(1.3, 1.0, 0.45);
  vec3 crown = forest * (1.0 + detail * ((0.13 + 0.17 * maturity) * (trees.light + 0.2) + 0.22 * maturity * (trees.species - 0.5) * vec3(1.6, 1.0, 0.3)));
  crown *= mix(vec3(1.0), SHADOW, 0.38 * giants.shadow * visibleDetail(GIANT_SPACING));
  vec3 giant = forest * (1.08 + 0.26 * giants.light + 0.42 * (giants.species - 0.45) * vec3(1.7, 0.9, 0.2));
  crown = mix(crown, giant, giants.cover * visibleDetail(GIANT_SPACING)) * (1.0 + 0.3 * fine.w);
  float closed = smoothstep(0.75, 1.0, density);
  ground *= mix(vec3(1.0), SHADOW, 0.6 * trees.shadow * detail);
  vec3 colour = mix(ground, crown, max(closed, mix(density, max(trees.cover, giants.cover), detail)));
  colour = mix(colour, colour * land.visitor * 1.5, 0.2 * land.mark * land.recent);

  float water = coverageAboveZero(depth) * smoothstep(0.0, 0.04, land.bed);
  colour = mix(colour, lakeColour(land, depth, middling), water);

  // Tall trees shade whatever is lower, on the side away from the sun.
  vec4 sunward = nearestTexel(0.17 * vec2(SUN.x, -SUN.y) * (1.0 + 1.4 * land.patches.y) / u_pixelSize);
  float sunwardHeight = plantHeight(ageOf(sunward.a)) * (1.0 - smoothstep(0.05, 0.3, sunward.g - 0.6 * ageOf(sunward.a) / u_fillingSeconds));
  float ownHeight = plantHeight(blendedAge) * (1.0 - max(water, marsh));
  colour *= mix(vec3(1.0), SHADOW, 0.75 * smoothstep(0.1, 0.8, sunwardHeight - ownHeight) * (1.0 - 0.6 * u_farmland));

  // The valley's sides catch the sun. The floor's own relief is too slight to, under its plants.
  float relief = litSlope(land.smoothHeight) * (0.06 + 0.2 * smoothstep(1.5, 4.0, land.smoothHeight));
  colour *= 1.0 + 0.42 * tanh(relief) * (1.0 - 0.8 * land.recent) * (1.0 - 0.4 * u_farmland) * vec3(1.1, 1.0, 0.7);
  height += 0.25 * density * trees.light * detail + 0.7 * giants.cover * visibleDetail(GIANT_SPACING);
  return colour;
}
