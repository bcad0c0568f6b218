#version 300 es
precision highp float;
precision highp int;
#define RAGGEDNESS 0.13
#include ../include/land.glsl
#include ../include/patterns.glsl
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
uniform bool u_hasFields;
uniform bool u_isSavanna;

// Ages in seconds. Real plants would take over in a blink at seven years a second, so they are drawn far slower.
const float SAND_UNTIL = 3.2;
const float SCRUB_FROM = 5.0;
const float FOREST_FROM = 20.0;
const float OLD_FOREST_FROM = 150.0;
const float FARMED_FROM = 48.0;

// In world units. A forest has three scales: crowns, the giants that stand over them, and groves of taller trees.
const float CROWN_SPACING = 0.062;
const float GIANT_SPACING = 0.17;
const float GROVE_SPACING = 0.37;
const float FOREST_HEIGHT = 0.092;

// The height of the plants on land of some age, from 0 to 1.
float plantHeight(float age) {
  return 0.2 + 0.4 * smoothstep(SCRUB_FROM, 1.5 * FOREST_FROM, age) + 0.4 * smoothstep(FOREST_FROM, OLD_FOREST_FROM, age);
}

// Trees stand upright, so they stay visible at a tilt that flattens the ground's own patterns.
float uprightDetail(float size) {
  return smoothstep(0.7, 2.6, size / mix(pixelWidth(), pixelSize(), 0.35));
}

vec3 cropColour(Field field, vec4 middling) {
  float kind = field.random.x;
  vec3 colour = mix(u_grass, u_land, 0.9 * field.random.y);
  if (kind > 0.52) colour = mix(u_crop, u_grass, 0.8 * field.random.y);
  if (kind > 0.86) colour = mix(u_soil, u_crop, 0.5 * field.random.y);
  float furrows = stripes(field.acrossFurrows, 0.13 + 0.1 * field.random.z, 0.12) + 1.3 * stripes(field.acrossFurrows, 0.022, 0.4) - 0.64;
  return 0.86 * colour * (1.0 - 0.06 * furrows * step(0.45, kind) + middling.y * vec3(0.3, 0.2, 0.16));
}

// A lake starts as muddy as the river, clears to green, and darkens as leaves stain it.
vec3 lakeColour(Land land, float depth, vec4 middling) {
  vec3 clearing = mix(u_lake, u_river, 0.3) * vec3(1.02, 1.16, 1.14);
  // The river's silt curls in at its mouths, where the bed is shallow.
  float wisps = 0.0;
  if (u_isClose) {
    float phase = 6.2832 * u_now / 20.0;
    vec2 eddy = noise4(1.6 * v_world + 0.5 * vec2(sin(phase), cos(phase)), 43).xy;
    wisps = (noise(2.5 * v_world + 3.6 * eddy.yx, 40) - 0.5) * visibleDetail(0.06);
  }
  vec3 colour = mix(u_river, clearing, smoothstep(1.0, 15.0, land.age * (0.4 + 1.3 * land.bed + 0.4 * middling.y) * (1.0 + 1.3 * wisps)));
  // Seen from low down, the sky gives a lake its blue, and its own water is dark.
  colour *= mix(vec3(1.0), vec3(0.76, 0.7, 0.53), smoothstep(4.0, 15.0, land.age) * smoothstep(0.5, 0.85, length(rayTo(v_world).xy)));
  colour = mix(colour, 0.52 * u_lake, smoothstep(18.0, 75.0, land.age));
  colour = mix(colour, mix(colour, u_marsh, 0.35), fadeOut(0.0, 0.2, depth));
  colour *= 1.0 + 0.22 * middling.x + 0.1 * land.patches.z - 0.12 * smoothstep(0.3, 0.9, depth) * smoothstep(2.0, 12.0, land.age);
  return mix(colour, land.visitor * (0.35 + 0.6 * colour.g), 0.55 * land.mark);
}

Surface shadeLand(Land land) {
  vec4 broad = noise4(v_world * 0.085, 42);
  vec4 middling = noise4(TURN * v_world * 0.6, 44);
  vec4 fine = u_isClose ? noise4(v_world * TURN * 17.0, 45) * uprightDetail(0.06) : vec4(0.0);
  vec4 leaves = u_isClose ? noise4(TURN * v_world * 68.0, 39) * uprightDetail(0.015) : vec4(0.0);

  float hardness = hardnessAt(v_world);

  // Scroll bars grow at their own rates, which makes the stripes.
  float blendedAge = exp(mix(log(land.older + 1.0), log(land.younger + 1.0), land.share)) - 1.0;
  float tone = toneOf(land.share > 0.5 ? land.younger : land.older) * land.recent;
  float age = blendedAge * exp(0.9 * tone + 0.35 * land.patches.z + 0.35 * middling.w + 0.5 * fine.y);
  float depth = waterDepth(land) + 0.13 * land.patches.w * smoothstep(0.0, 40.0, land.age) + 0.04 * fine.x;
  float lakeBed = smoothstep(0.05, 0.4, land.bed) * max(land.recent, land.beyond);
  float secondsDry = -depth * 1.6 * u_fillingSeconds;

  // The ground between the trees.
  vec3 sand = u_sand * (0.93 + 0.12 * tone + 0.05 * fine.y + 0.04 * leaves.x - 0.14 * land.ridge);
  vec3 grass = mix(u_grass, u_land, 0.12 + 0.6 * smoothstep(SCRUB_FROM, FOREST_FROM, age)) * (0.94 + 0.16 * fine.z + 0.3 * leaves.x + (0.22 * land.patches.w + 0.2 * fine.x + 0.2 * tone) * vec3(1.25, 0.9, 0.7));
  vec3 ground = mix(sand, grass, smoothstep(0.65 * SAND_UNTIL, 1.5 * SAND_UNTIL, age * (1.0 + 0.7 * fine.w + 0.6 * leaves.y)));
  float marsh = lakeBed * fadeOut(15.0, 75.0, secondsDry * (1.0 + land.patches.y)) * smoothstep(3.0, 12.0, land.age);
  ground = mix(ground, mix(u_marsh, u_land, 0.3 + 0.8 * middling.y) * (0.88 + 0.35 * land.patches.x + 0.3 * fine.z + 0.25 * leaves.y), marsh);
  float density = (0.25 * smoothstep(0.9 * SCRUB_FROM, 1.9 * SCRUB_FROM, age) + 0.75 * smoothstep(SCRUB_FROM, FOREST_FROM, age)) * (1.0 - 0.93 * smoothstep(0.0, 0.8, marsh));

  // Swamp forest marks a dry lake for good.
  float maturity = smoothstep(0.0, 1.0, log(max(age / (0.8 * FOREST_FROM), 1.0)) / log(1.6 * OLD_FOREST_FROM / FOREST_FROM));
  float oldChannel = max(lakeBed, smoothstep(0.05, 0.5, land.relicBed) * (1.15 - 0.5 * land.relicAge));
  maturity *= 1.0 - (0.38 + 0.3 * middling.x) * oldChannel;
  float scrolls = tone * (0.46 - 0.16 * maturity) * (1.0 - lakeBed) + 0.1 * land.ridge * land.recent + 0.3 * land.relicTone;

  // On a savanna, forest keeps to the belt that the river has worked, and to islands in the grass.
  if (u_isSavanna) {
    vec2 outward = abs(v_world) / u_worldCorner;
    float belt = (u_worldCorner.x > u_worldCorner.y ? outward.y : outward.x) + 0.45 * broad.w + 0.2 * middling.z + 0.1 * land.patches.x + 0.06 * fine.z;
    float open = smoothstep(0.56, 0.62, belt) * (1.0 - land.recent) * fadeOut(0.25, 0.4, 0.6 * middling.x + 0.45 * land.patches.y + 0.35 * fine.y + 0.4 * broad.y);
    vec3 dry = mix(u_grass, u_marsh, smoothstep(-0.15, 0.35, broad.z + 0.4 * middling.w));
    ground = mix(ground, dry * (0.95 + 0.22 * middling.y + 0.14 * land.patches.w + 0.12 * fine.x + 0.15 * leaves.x), open);
    density = mix(density, 0.025, open);
  }

  float stunting = 0.0;
  if (u_hasFields) {
    Field field = fieldAt(v_world + 1.6 * broad.xz + 0.12 * middling.xy);
    float isFarmed = step(field.random.z * 0.3 + 0.7 * smoothstep(0.15, 0.4, broad.w) + 0.2 * hardness, u_farmland * 0.9);
    float clearedAt = FARMED_FROM * (1.0 + 0.9 * field.random.w);
    float cleared = isFarmed * smoothstep(clearedAt, clearedAt + 25.0, land.age) * (1.0 - smoothstep(0.3, 0.6, lakeBed));
    // Old channels show through the crops as marks in the soil.
    vec3 crop = cropColour(field, middling) * (1.0 + 0.09 * fine.z + 0.1 * leaves.x + 0.2 * land.patches.z + 0.45 * scrolls) * mix(vec3(1.0), vec3(0.72, 0.85, 0.8), oldChannel);
    crop = mix(crop, 0.8 * u_grass, 0.5 * fadeOut(0.015, 0.035 + 0.03 * fine.x, field.fromHedge));
    crop = mix(crop, 0.7 * u_sand, 0.8 * lineAt(field.fromLane, pixelSize(), 0.03));
    ground = mix(ground, crop, cleared);
    float hedge = fadeOut(0.025, 0.07, field.fromHedge) * smoothstep(-0.25, 0.1, middling.z) * smoothstep(0.015, 0.04, field.fromLane);
    density = mix(density, 1.05 * hedge + 0.003, cleared);
    stunting = 0.55 * cleared * (1.0 - land.patches.x);
  }

  // Trees stop short of the water, so that its edge does not slice their crowns.
  float isLake = smoothstep(0.0, 0.04, land.bed);
  float water = coverageAboveZero(depth) * isLake;
  density *= 1.0 - isLake * smoothstep(-0.06, 0.0, depth);

  vec2 leafy = v_world + 0.045 * fine.xy + 0.024 * leaves.zw;
  float closed = smoothstep(0.7, 1.0, density);
  Crown tree = Crown(1.0, 0.5, vec2(0.0), 0.5, 0.5);
  if (u_isClose) tree = crownAt(leafy + 0.08 * land.patches.zw, CROWN_SPACING, 0.72, density, 46);
  Crown giant = crownAt(leafy + 0.15 * land.patches.yx, GIANT_SPACING, 0.5, (0.38 + 0.5 * middling.y) * density * maturity * maturity, 47);
  Crown grove = crownAt(v_world + 0.3 * land.patches.wz, GROVE_SPACING, 0.62, 0.6, 38);
  vec3 detail = vec3(u_isClose ? uprightDetail(CROWN_SPACING) : 0.0, uprightDetail(GIANT_SPACING), uprightDetail(0.8 * GROVE_SPACING));
  float underGiant = giant.cover * detail.y;
  float groveTop = (grove.dome * grove.dome * (0.4 + 0.6 * grove.stature) - 0.25) * detail.z * closed;
  float cover = max(mix(density, max(tree.cover, closed), detail.x), underGiant);

  vec3 forest = mix(mix(u_grass, u_land, 0.75 + 0.25 * smoothstep(SCRUB_FROM, FOREST_FROM, age)), u_ground, maturity);
  forest *= (1.08 + 0.07 * maturity) * (1.0 + (0.8 * scrolls + 0.26 * broad.x + 0.22 * middling.z + 0.12 * land.patches.w + 0.2 * groveTop * (grove.species + 0.1)) * vec3(1.3, 1.0, 0.45));
  float species = mix((tree.species - 0.5) * detail.x * (0.35 + 0.65 * maturity), 1.1 * giant.species - 0.35, underGiant);
  // A few trees are in flower, or bare.
  float isOdd = smoothstep(0.42, 0.47, species) * maturity * step(0.7, mix(tree.stature, giant.stature, underGiant)) * detail.x;
  forest *= (1.0 + 0.42 * species * vec3(1.5, 1.0, 0.45) + isOdd * vec3(0.4, 0.16, 0.05)) * (1.0 + 0.6 * leaves.x + (0.5 - 0.35 * detail.x) * fine.w);
  forest *= 1.0 - 0.42 * (1.0 - tree.cover) * detail.x * (1.0 - underGiant);
  vec3 colour = mix(ground, forest, cover);
  // The air dulls colours a little.
  colour = mix(colour, vec3(dot(colour, vec3(0.3, 0.6, 0.1))), 0.09);
  colour = mix(colour, colour * land.visitor * 1.5, 0.2 * land.mark * land.recent);

  float stand = FOREST_HEIGHT * plantHeight(age) * (1.0 - 0.25 * oldChannel - stunting) * mix(0.55, 1.0, closed) * (1.0 + 0.4 * land.patches.z + 0.25 * middling.x + 0.45 * groveTop);
  float crownTop = mix(0.85 * density, mix(0.5 * closed, 0.58 + 0.26 * tree.stature + 0.24 * tree.dome, tree.cover), detail.x);
  float plants = stand * mix(crownTop, 0.98 + 0.16 * giant.stature + 0.32 * giant.dome, underGiant) * (1.0 + 0.16 * leaves.y);
  float banks = 0.006 + 0.028 * smoothstep(u_heights.y, 0.5, land.height) + 0.045 * smoothstep(2.0, 26.0, land.height);

  // The valley's sides catch the sun. From afar, the sides of the crowns that face the camera are all that is seen.
  vec2 hillside = gradientOf(land.smoothHeight) * (0.012 + 0.05 * smoothstep(1.5, 4.0, land.smoothHeight)) * (1.0 - land.recent);
  vec2 crownSlope = mix(mix(0.55 * rayTo(v_world).xy, tree.slope, detail.x), giant.slope, underGiant) + 0.3 * grove.slope * grove.dome * detail.z * closed + 1.9 * leaves.zw;
  float unseenShadows = mix(mix(0.55, 0.95, max(u_sun.z, 0.0)), 1.0, max(detail.x, 0.5 * detail.y));
  float facing = mix(facingSun(hillside + 0.08 * fine.xy) + 0.05, leavesFacingSun(crownSlope + 2.0 * hillside) * unseenShadows, cover);
  float standsOut = max(underGiant * mix(0.6, 1.0, uprightDetail(0.02)), 0.85 * uprightDetail(0.02) * tree.cover * smoothstep(0.35, 0.6, tree.stature)) * smoothstep(0.02, 0.05, plants);

  return Surface(
    mix(colour, lakeColour(land, depth, middling), water),
    (banks + plants) * (1.0 - water),
    mix(mix(DRY_LAND, ABOVE_FLOODS, standsOut), OPEN_WATER, water),
    mix(facing, facingSun(vec2(0.0)), water));
}
