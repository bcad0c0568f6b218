#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/flow.glsl
#include ../include/light.glsl
#include ../include/shape.glsl
#include ../include/land-window.glsl

uniform vec3 u_river;
uniform vec3 u_current;
uniform vec3 u_sand;
uniform vec3 u_flood;
uniform vec3 u_spark;
uniform vec3 u_land;
uniform vec3 u_soil;
uniform float u_level;
// 0 until there is a picture of the land.
uniform float u_hasWindow;

layout(location = 1) out vec4 o_shape;

// Flecks of foam and driftwood. One rides in each of a few cells, so they show the speed across the river.
float flecks(float speed, float share) {
  const float CELL = 0.3;
  float sum = 0.0;
  for (int slide = 0; slide < 2; slide++) {
    float phase = fract(2.0 * u_flow + 0.5 * float(slide));
    vec2 upstream = (v_world - v_tangent * 0.5 * TRAVEL * speed * (phase - 0.5)) / CELL;
    vec4 random = hash4(floor(upstream), 54 + slide);
    vec2 offset = CELL * (fract(upstream) - 0.3 - 0.4 * random.xy);
    float stretched = length(offset - 0.6 * v_tangent * dot(offset, v_tangent));
    sum += step(random.z, share) * fadeOut(0.0, 0.008 + 0.7 * pixelSize(), stretched) * (1.0 - abs(2.0 * phase - 1.0));
  }
  return sum * visibleDetail(0.18);
}

// How high the land stands just beyond the bank that lies one way, and how far off that bank is.
vec2 bankToward(vec2 way) {
  float leftward = dot(way, vec2(v_tangent.y, -v_tangent.x));
  float away = min(max(v_halfWidth - sign(leftward) * v_across, 0.0) / max(abs(leftward), 0.05), 1.5);
  vec2 beyond = v_world + way * away + 0.16 * sign(leftward) * vec2(v_tangent.y, -v_tangent.x);
  // From afar, it is enough to know that tall forest stands on the outside of a bend.
  float top = u_isClose ? u_hasWindow * MAX_RELIEF * textureLod(u_windowShape, placeInWindow(beyond), 0.0).r : 0.03 + 0.1 * smoothstep(0.0, 0.15, sign(leftward) * v_bend);
  return vec2(top, 0.8 * away + 0.02);
}

// From 0 to 1: whether that bank's trees hide a ray that rises from here by `slope`.
float hiddenByBank(vec2 bank, float slope, float softness) {
  return smoothstep(-1.0, 1.0, (bank.x - 0.02 - bank.y * slope) / (softness + pixelSize() * slope));
}

// The trees of a cut bank lean, fall and sink as the bank passes them. x is a trunk, y a crown, and z how far it has fallen.
vec3 fallingTree(float inside) {
  const float CELL = 0.2;
  vec4 random = hash4(floor(v_world / CELL), 56);
  vec2 offset = CELL * (fract(v_world / CELL) - 0.4 - 0.2 * random.xy);
  float undercut = inside + dot(offset, outward());
  float fallen = smoothstep(-0.02, 0.07, undercut);
  vec2 way = normalize((0.2 + random.z) * v_tangent - outward() + 1e-3);
  vec2 along = vec2(dot(offset, way), dot(offset, vec2(way.y, -way.x)));
  float presence = step(random.w, 0.7) * smoothstep(-0.05, -0.02, undercut) * fadeOut(0.1, 0.2, undercut) * visibleDetail(0.05);
  float trunk = coverage(0.0035 - abs(along.y)) * coverage(0.06 * fallen - abs(along.x + 0.02));
  float twigs = noise(70.0 * v_world, 57);
  float crown = coverage(0.03 * (0.5 + twigs) * fadeOut(0.1, 0.22, undercut) - length(along - vec2(0.09 * fallen - 0.05, 0.0)));
  return vec3(trunk * presence, crown * presence, fallen);
}

void main() {
  vec4 bank = noise4(TURN * v_world * 5.5, 53);
  float side = sideOf();
  float speed = speedAt(side);
  // At low water the bar is dry well into the channel. On the cut bank, the edge is bitten where single trees have fallen.
  float dryBar = 0.5 * v_halfWidth * barSize() * u_life;
  float inside = insideBank() - dryBar + (0.06 + 0.1 * cutStrength()) * (bank.x + 0.3) + 0.07 * bank.w * barSize();

  float silt = flowPattern(side + 0.35 * bank.y, 3.5, 0.95) - 0.5;
  // Small waves ride the current.
  float phase = 6.2832 * u_flow;
  vec4 waves = vec4(0.0);
  if (u_isClose) waves = noise4(TURN * v_world * 42.0 + 0.5 * vec2(sin(phase + 9.0 * bank.x), cos(phase + 9.0 * bank.y)), 58) * visibleDetail(0.018);
  float deep = smoothstep(0.75, 1.6, speed) * smoothstep(0.0, 0.25, inside);
  vec3 water = mix(u_river, u_current, clamp(0.34 + 0.26 * deep - 1.1 * silt * (0.4 + 0.6 * speed) * u_life, 0.0, 1.0));
  water = mix(water, mix(u_river, u_sand, 0.22), barSize() * fadeOut(0.0, max(0.7 * v_halfWidth, 1e-4), inside) * u_life);
  water = mix(water, u_flood * (1.08 + 0.5 * silt), 0.6 * u_level);
  water = mix(water, v_visitor * (0.72 + 0.4 * silt), 0.6 * smoothstep(0.1, 0.45, v_mark));

  float foam = u_isClose ? 0.35 * flecks(speed, 0.1 + 0.22 * deep + 0.2 * u_level + v_surge) * u_life : 0.0;
  foam += v_surge * (0.1 + 0.8 * smoothstep(-0.05, 0.2, silt + 0.2 * bank.z + 0.3 * waves.z));
  water = mix(water, u_spark, min(foam, 0.9));

  vec3 ray = rayTo(v_world);
  float level = max(length(ray.xy), 1e-3);
  float trees = u_isClose ? 0.85 * hiddenByBank(bankToward(ray.xy / level + 0.15 * waves.zw), -ray.z / level, 0.012) : 0.0;
  float sun = v_underClouds * (1.0 - 0.85 * hiddenByBank(bankToward(sunward()), sunSlope(), 0.006));
  // Wind roughens it in patches.
  vec2 slope = (0.26 * smoothstep(-0.25, 0.3, silt + 0.4 * bank.z) * waves.xy + 0.03 * bank.yz + 0.12 * silt * v_tangent.yx) * (0.3 + 0.7 * u_life) * (1.0 + 3.0 * v_surge);
  vec3 light = lit(water, sun * (facingSun(vec2(0.0)) + 0.04), 1.0);
  // Overhanging trees darken the edge, which sets the water down into the land.
  light *= 1.0 - 0.6 * cutStrength() * fadeOut(0.0, 0.09 + 0.5 * pixelSize(), inside) * (1.0 - u_level);
  light = mix(mirrored(light, ray, slope, sun, trees), light, min(foam, 0.8));

  vec3 tree = vec3(0.0);
  if (u_isClose) tree = fallingTree(inside) * vec3(vec2(smoothstep(0.07, 0.1, bankToward(outward()).x) * smoothstep(0.3, 0.6, cutStrength()) * u_life), 1.0);
  vec3 wood = mix(0.9 * u_sand, mix(u_land, 0.6 * u_soil, smoothstep(0.06, 0.15, inside)) * (1.0 + waves.x), tree.y);
  light = mix(light, lit(wood, 0.7 * sun * (facingSun(vec2(0.0)) + 0.2), 0.9), max(tree.x, tree.y));

  float cover = coverage(inside) * loopOpacity() * min(1.0, 4.0 * v_halfWidth / pixelSize());
  o_colour = vec4(toDisplay(light), 1.0) * cover;
  o_shape = shapeOf(tree.y * mix(0.09, 0.012, tree.z), OPEN_WATER, 0.0, cover);
}
