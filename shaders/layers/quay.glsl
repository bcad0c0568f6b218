#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/light.glsl
#include ../include/shape.glsl

uniform vec3 u_road;
uniform vec3 u_roof;
uniform vec2 u_town;
uniform float u_opacity;

layout(location = 1) out vec4 o_shape;

const float HALF_LENGTH = 0.35;
// The distance between jetties.
const float BERTH = 0.14;

float box(vec2 offset, vec2 halfSize) {
  vec2 inside = halfSize - abs(offset);
  return coverage(min(inside.x, inside.y));
}

// A paved wharf with sheds, and jetties with boats, on the bank that faces the town.
void main() {
  vec2 toTown = u_town - v_centre;
  float isNearBank = step(0.0, dot(toTown, outward()));
  // The distance along the bank from its nearest point, and out over the water.
  vec2 at = vec2(dot(toTown, v_tangent) / max(1.0 - 0.5 * v_curvature * dot(toTown, vec2(-v_tangent.y, v_tangent.x)), 0.6), insideBank() - 0.5 * v_halfWidth * barSize());
  vec2 inBerth = vec2((fract(at.x / BERTH) - 0.5) * BERTH, at.y);
  vec4 random = hash4(vec2(floor(at.x / BERTH), 0.0), 77);
  float within = coverage(HALF_LENGTH - abs(at.x));
  float wharf = box(at + vec2(0.0, 0.07), vec2(HALF_LENGTH, 0.1));
  float detail = visibleDetail(0.035) * within;
  float shed = box(inBerth + vec2(0.0, 0.11), vec2(0.015 + 0.03 * random.x, 0.02 + 0.02 * random.z)) * step(0.3, random.y) * detail;
  float jetty = box(inBerth - vec2(0.04, 0.07), vec2(0.007, 0.05 + 0.03 * random.z)) * detail;
  float boat = coverage(0.014 * (1.0 - length((inBerth - vec2(0.005, 0.1)) / vec2(0.014, 0.045)))) * step(0.3, random.w) * detail;
  vec3 albedo = mix(mix(u_road * mix(0.5, 0.46 + 0.22 * noise(18.0 * v_world, 79), wharf), 1.1 * u_road, boat), mix(0.8 * u_roof, u_road * (0.4 + 0.5 * random.z), step(0.5, random.w)), shed);
  float cover = max(wharf, max(jetty, boat)) * isNearBank * u_opacity;
  o_colour = vec4(toDisplay(lit(albedo, v_underClouds * (facingSun(vec2(0.0)) + 0.08), 1.0)), 1.0) * cover;
  o_shape = shapeOf(0.008 + 0.01 * wharf + 0.014 * shed, DRY_LAND, 0.0, cover);
}
