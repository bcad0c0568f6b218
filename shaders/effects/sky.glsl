#version 300 es
precision highp float;
precision highp int;
#include ../include/viewport.glsl
#include ../include/noise.glsl
#include ../include/grain.glsl
#include ../include/light.glsl
#include ../include/air.glsl

// The sky, and the haze just under the horizon.
void main() {
  vec3 ray = normalize(pixelRay());
  vec3 sky = skyColour(ray);
  float up = max(ray.z, 0.0);
  float nearSun = max(dot(ray, u_sun), 0.0);

  // The sun is drawn twice its true size, as a lens spreads it.
  float fromSun = 1.0 - nearSun;
  sky += (u_sunlight + 6.0 * u_night * u_sunlight) * u_hasSky * (2.0 * fadeOut(3e-5, 7e-5, fromSun) + 0.14 * exp(-fromSun / 0.0012)) * smoothstep(0.0, 0.02, up);

  vec2 starCell = vec2(atan(ray.y, ray.x + 1e-6), ray.z) * 150.0;
  vec4 star = hash4(floor(starCell), 92);
  sky += u_night * u_night * u_hasSky * 0.5 * step(0.94, star.z) * star.w * star.w * fadeOut(0.0, 0.2, length(fract(starCell) - 0.2 - 0.6 * star.xy)) * smoothstep(0.02, 0.14, up);

  // One layer of cloud, which closes up and fades toward the horizon.
  vec2 at = TURN * (0.012 * (u_eye.xy + u_cloudDrift) + 1.15 * ray.xy / (up + 0.075));
  vec4 broad = noise4(at, 93);
  vec4 middling = noise4(TURN * at * 2.7 + broad.yz, 94);
  float ragged = 0.2 * noise(at * 7.0 + 1.5 * middling.yz, 95) + 0.1 * noise(TURN * at * 17.0, 96) - 0.15;
  float cloud = broad.x + 0.45 * middling.x + ragged;
  float thickness = smoothstep(0.05, 0.5, cloud + 1.2 * (broad.x - noise4(at + 0.12 * (TURN * ray.xy), 93).x));
  vec3 litCloud = 1.05 * u_horizon + 0.2 * u_sunlight + u_glow * (0.25 + 1.1 * nearSun * nearSun * nearSun);
  vec3 shadedCloud = 0.55 * u_horizon + 0.3 * u_skylight * (1.0 - 0.6 * u_night) + 0.12 * u_glow;
  sky = mix(sky, mix(litCloud, shadedCloud, thickness), u_hasSky * smoothstep(0.0, 0.34, cloud) * smoothstep(0.004, 0.07, up));
  o_colour = vec4(toDisplay(sky) * throughLens(length(pixelRay())) + grain() + dither(), 1.0);
}
