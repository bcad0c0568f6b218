#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl
#include ../include/flow.glsl
#include ../include/sun.glsl

uniform vec3 u_river;
uniform vec3 u_current;
uniform vec3 u_sand;
uniform vec3 u_flood;
uniform vec3 u_spark;
uniform float u_level;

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
    sum += step(random.z, share) * fadeOut(0.0, 0.02 + 0.7 * u_pixelSize, stretched) * (1.0 - abs(2.0 * phase - 1.0));
  }
  return sum * visibleDetail(0.18);
}

void main() {
  vec4 bank = noise4(TURN * v_world * 5.5, 53);
  float side = sideOf();
  float speed = speedAt(side);
  // At low water the bar is dry well into the channel. On the cut bank, the edge is bitten where single trees have fallen.
  float dryBar = 0.5 * v_halfWidth * barSize() * u_life;
  float inside = insideBank() - dryBar + (0.03 + 0.1 * cutStrength()) * (bank.x + 0.3);

  float silt = flowPattern(side + 0.35 * bank.y, 3.5, 0.95) - 0.5;
  float deep = smoothstep(0.75, 1.6, speed) * smoothstep(0.0, 0.25, inside);
  vec3 water = mix(u_river, u_current, clamp(0.34 + 0.26 * deep - 1.35 * silt * (0.4 + 0.6 * speed) * u_life, 0.0, 1.0));
  water = mix(water, mix(u_river, u_sand, 0.22), barSize() * fadeOut(0.0, max(0.7 * v_halfWidth, 1e-4), inside) * u_life);
  water = mix(water, u_flood * (1.08 + 0.5 * silt), 0.6 * u_level);
  water = mix(water, v_visitor * (0.72 + 0.4 * silt), 0.6 * smoothstep(0.1, 0.45, v_mark));

  float foam = 0.55 * flecks(speed, 0.1 + 0.22 * deep + 0.2 * u_level + v_surge) * u_life;
  foam += v_surge * (0.25 + 0.75 * smoothstep(-0.1, 0.15, silt + 0.25 * bank.z));
  water = mix(water, u_spark, min(foam, 0.9));

  // The forest on a high bank shades the water on the side toward the sun.
  float sunward = sign(v_across) * dot(vec2(v_tangent.y, -v_tangent.x), SUN);
  float shadowWidth = (0.05 + 0.2 * max(sunward, 0.0)) * smoothstep(0.0, 0.8, cutStrength()) * (1.0 + 1.3 * bank.w);
  water *= mix(vec3(1.0), SHADOW * vec3(1.0, 0.9, 0.7), 0.8 * fadeOut(0.5 * shadowWidth - u_pixelSize, shadowWidth + u_pixelSize, inside) * min(1.0, shadowWidth / u_pixelSize) * (1.0 - 0.8 * u_level) * (1.0 - min(v_surge, 1.0)));
  o_colour = vec4(water, 1.0) * coverage(inside) * loopOpacity();
}
