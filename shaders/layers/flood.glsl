#version 300 es
precision highp float;
precision highp int;

#include ../include/ground.glsl
#include ../include/noise.glsl
#include ../include/patterns.glsl
#include ../include/land-window.glsl
#include ../include/smooth-sample.glsl
#include ../include/shape.glsl
#include ../include/light.glsl

// See renderer/view/land/flood-textures.ts. The velocity is in metres a second.
uniform highp sampler2D u_surface;
uniform highp sampler2D u_velocity;
uniform vec4 u_waterBounds;
// From 0 while the flood lasts, to 1 when its silt is grown over.
uniform float u_faded;
// The phase of the flow animation, which repeats from 0 to 1.
uniform float u_flow;
uniform vec3 u_flood;
uniform vec3 u_lake;
uniform vec3 u_sand;
uniform vec3 u_current;
// See LookStyle.
uniform float u_opacity;
uniform float u_streaks;
uniform float u_onPaper;

layout(location = 1) out vec4 o_shape;

// How far a streak travels in one cycle, in world units, for each metre a second.
const float TRAVEL = 4.5;

// From about -0.5 to 0.5. Noise is carried along and smeared by the current. Two samples, half a cycle apart, are
// blended so that neither is seen to restart.
float streaks(vec2 velocity, float delay) {
  vec2 smear = 0.3 * velocity / (length(velocity) + 0.05);
  float sum = 0.0;
  for (int slide = 0; slide < 2; slide++) {
    float phase = fract(u_flow + 0.5 * float(slide) + delay);
    vec2 upstream = v_world - velocity * TRAVEL * (phase - 0.5);
    float smeared = 0.0;
    for (int tap = -2; tap <= 2; tap++) smeared += noise(TURN * 3.6 * (upstream + float(tap) * smear), slide) - 0.5;
    sum += smeared * (1.0 - abs(2.0 * phase - 1.0));
  }
  return 0.3 * sum;
}

void main() {
  vec4 patches = noise4(TURN * v_world * 1.7, 72);
  vec4 water = smoothSample(u_surface, u_waterBounds, v_world + 0.2 * patches.xy);
  vec4 shape = textureLod(u_windowShape, placeInWindow(v_world), 0.0);
  float land = mix(LOWEST_CODED, HIGHEST_CODED, shape.a);
  vec2 outside = abs(v_world) - u_waterBounds.zw;
  water *= fadeOut(-1.0, 0.0, max(outside.x, outside.y));
  float depth = min(water.x / max(water.y, 0.01) - land, 6.0 * (water.y - 0.5));
  // The height is kept in steps of 2.5 cm, so an edge can be no sharper than that.
  float edge = clamp(length(vec2(dFdx(depth), dFdy(depth))), 0.03, 0.5);
  if (water.y + water.z < 0.01) discard;
  float wet = clamp(depth / edge, 0.0, 1.0);
  float standsOut = max(1.0 - 2.0 * shape.g, 0.0);

  float silt = smoothstep(0.3, 0.9, water.z + 0.3 * patches.z) * fadeOut(0.0, 0.85, u_faded) * (0.26 + 0.2 * patches.w) * (1.0 - 0.4 * u_onPaper);
  float sun = underClouds(v_world);
  float level = sun * (facingSun(vec2(0.0)) + 0.04 * u_hasSky);
  vec4 colour = vec4(toDisplay(lit(mix(vec3(0.62, 0.52, 0.38) * u_sand, 0.8 * u_sand + 0.15, u_onPaper), level, 1.0)), 1.0) * silt * (1.0 - standsOut);

  vec2 velocity = textureLod(u_velocity, (v_world - u_waterBounds.xy) / (u_waterBounds.zw - u_waterBounds.xy), 0.0).xy;
  float speed = length(velocity);
  float current = streaks(velocity / (1.0 + 0.6 * speed), 0.4 * patches.z) * smoothstep(0.03, 0.45, speed);
  // Silt settles where the water slows, so still water is darker and shows the sky. The very edge catches the light.
  vec3 still = mix(u_flood, u_lake, 0.42) * 0.92;
  vec3 tint = mix(still, u_flood, smoothstep(0.0, 0.5, speed + 0.5 * current)) * (1.0 + u_streaks * current + 0.2 * fadeOut(1.0, 3.0, depth / edge));
  tint = mix(tint, vec3(0.95), 0.5 * smoothstep(1.3, 2.4, speed + 1.5 * current) * step(-1.5, land));
  float hidden = u_opacity * (0.58 + 0.42 * smoothstep(0.0, 1.3, depth));

  // A map rules its water with level lines, and outlines it.
  float outline = fadeOut(1.0, 2.5, depth / edge);
  tint = mix(tint, mix(u_flood * (1.0 + 0.35 * current), u_current, outline), u_onPaper);
  hidden = mix(hidden, max(hidden * (0.7 + 0.7 * stripes(v_world.y, 0.3, 0.3)), 0.85 * outline), u_onPaper);
  vec3 light = lit(tint * (1.0 - 0.14 * u_hasSky), level, 1.0);
  light = mix(light, mirrored(light, rayTo(v_world), 0.03 * patches.zw + 0.07 * current * vec2(1.0, 0.6), sun, 0.0), u_hasSky);
  // From straight above, muddy water would pass for sand without a sheen.
  light += 0.1 * u_hasSky * u_horizon * vec3(0.7, 1.0, 1.15) * (1.0 - 0.9 * current);
  hidden = mix(hidden, 1.0, u_hasSky * visibleDetail(0.04) * smoothstep(0.0, 0.3, depth));
  o_colour = mix(colour, vec4(toDisplay(light), 1.0) * min(hidden, 1.0) * (1.0 - standsOut), wet);
  // Water is drawn at the river's own level. So trees stand waist deep, though no real flood is so high.
  o_shape = shapeOf(0.35 * MAX_RELIEF * shape.r * standsOut, OPEN_WATER, 0.0, wet * smoothstep(0.0, mix(1.5, 0.4, u_hasSky), depth));
}
