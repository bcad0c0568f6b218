#version 300 es
precision highp float;
precision highp int;
#include ../include/ground.glsl
#include ../include/noise.glsl
#include ../include/grain.glsl
#include ../include/light.glsl
#include ../include/shape.glsl

uniform sampler2D u_albedo;
uniform sampler2D u_shape;
// In world units.
uniform float u_shadowReach;

// In world units. Taller things this near hide some of the sky.
const float SHELTER = 0.04;

float topAt(vec2 offset) {
  return MAX_RELIEF * texelFetch(u_shape, ivec2(clamp(pixelAt(v_world + offset), vec2(0.0), u_targetSize - 1.0)), 0).r;
}

// The share of the sun that is not behind something taller.
float sunPast(float top) {
  int steps = u_isClose ? 9 : 3;
  float open = 1.0;
  for (int i = 1; i <= steps; i++) {
    float along = float(i) / float(steps);
    float away = max(u_shadowReach * along * along, 0.8 * float(i) * pixelWidth());
    open = min(open, smoothstep(-1.0, 1.0, (top + away * sunSlope() - topAt(away * sunward())) / (0.004 + 0.03 * away) + 0.5));
  }
  return open;
}

// Lights the land's colours: with shadows of trees and clouds, and with the sky in its lakes.
void main() {
  vec3 albedo = texelFetch(u_albedo, ivec2(gl_FragCoord.xy), 0).rgb;
  vec4 shape = texelFetch(u_shape, ivec2(gl_FragCoord.xy), 0);
  float top = MAX_RELIEF * shape.r;
  float water = max(2.0 * shape.g - 1.0, 0.0);
  // Leaves let some sun through.
  float sun = mix(0.12, 1.0, sunPast(top)) * underClouds(v_world);

  vec3 ray = rayTo(v_world);
  float reach = max(SHELTER, pixelWidth());
  vec3 around = vec3(topAt(vec2(0.0, reach)), topAt(vec2(0.87, -0.5) * reach), topAt(vec2(-0.87, -0.5) * reach));
  float sky = 1.0 - 0.62 * dot(clamp((around - top) / (1.2 * reach), 0.0, 1.0), vec3(1.0 / 3.0));
  vec3 light = lit(albedo, shape.b * sun, sky);

  // The far bank's trees stand in the water, upside down. Patches of wind roughen it.
  vec4 wind = u_isClose ? noise4(TURN * (v_world + 0.3 * u_cloudDrift) * 1.3, 98) : vec4(0.0);
  vec2 toTrees = ray.xy / max(-ray.z, 0.12);
  vec2 trees = vec2(0.0);
  if (u_isClose) trees = smoothstep(-0.025, 0.025, vec2(topAt(0.045 * toTrees), topAt(0.105 * toTrees)) - vec2(0.045, 0.105));
  light = mix(light, mirrored(light, ray, 0.03 * wind.xy, sun, 0.85 * max(trees.x, trees.y)), water);
  o_colour = vec4(toDisplay(light) + dither(), shape.r);
}
