// The sun, the sky and the clouds. See renderer/view/daylight.ts. Light is linear, and a palette's colours are squared to make it so.

// Toward the sun, or at night the moon. In the world, y runs down and z is up.
uniform vec3 u_sun;
uniform vec3 u_sunlight;
uniform vec3 u_skylight;
uniform vec3 u_zenith;
uniform vec3 u_horizon;
// What the sky gains near the sun.
uniform vec3 u_glow;
// 1 for a look that is lit as a photograph is, and 0 for a map.
uniform float u_hasSky;
// From 0 by day to 1 at night.
uniform float u_night;
uniform vec2 u_cloudDrift;
uniform vec3 u_eye;

// Along the ground.
vec2 sunward() {
  return u_sun.xy / max(length(u_sun.xy), 1e-4);
}

// How much a ray toward the sun rises for each unit of ground.
float sunSlope() {
  return max(u_sun.z, 0.03) / max(length(u_sun.xy), 1e-4);
}

// For a surface that rises by `slope`.
float facingSun(vec2 slope) {
  return max(u_sun.z - dot(slope, u_sun.xy), 0.0) * inversesqrt(1.0 + dot(slope, slope));
}

// The share of the sunlight that the clouds let through to a place.
float underClouds(vec2 world) {
  vec2 at = TURN * (world + u_cloudDrift);
  float cloud = noise(0.055 * at, 90) + 0.4 * noise(TURN * 0.19 * at, 91);
  return 1.0 - u_hasSky * mix(0.85, 0.5, max(u_sun.z, 0.0)) * smoothstep(0.88, 1.04, cloud);
}

// `sun` is how squarely the sunlight falls, less any shadow, and `sky` is how much of the sky is open.
vec3 lit(vec3 albedo, float sun, float sky) {
  // The eye sees little colour at night.
  vec3 linear = albedo * albedo;
  return mix(linear, vec3(dot(linear, vec3(0.3, 0.6, 0.1))), 0.65 * u_night * u_hasSky) * (u_sunlight * sun + u_skylight * sky) * (1.0 - 0.35 * u_night * u_hasSky);
}

// Bright light is compressed, as on film.
vec3 compressed(vec3 light) {
  vec3 excess = max(light - 0.7, 0.0);
  return light - excess * excess / (excess + 0.3);
}

vec3 toDisplay(vec3 light) {
  return sqrt(max(compressed(light), 0.0));
}

// With no clouds. `ray` has unit length. Below the horizon, this is the colour of the haze.
vec3 skyColour(vec3 ray) {
  float up = max(ray.z, 0.0);
  float nearSun = max(dot(ray, u_sun), 0.0);
  nearSun *= nearSun;
  float wide = nearSun * nearSun;
  float narrow = wide * wide * wide * wide;
  return mix(u_horizon, u_zenith, up / (up + 0.16) * 1.16) + u_glow * (0.12 * nearSun + 0.45 * wide + 0.8 * narrow * narrow) / (1.0 + 3.0 * up);
}

vec3 rayTo(vec2 world) {
  return normalize(vec3(world, 0.0) - u_eye);
}

// Adds what water mirrors to its own light. `slope` is that of its ripples, `sun` the share of sunlight that reaches
// it, and `trees` how much of the mirrored sky they hide.
vec3 mirrored(vec3 own, vec3 ray, vec2 slope, float sun, float trees) {
  vec3 normal = normalize(vec3(-slope, 1.0));
  vec3 bounced = reflect(ray, normal);
  bounced.z = abs(bounced.z);
  float grazing = 1.0 - clamp(-dot(ray, normal), 0.0, 1.0);
  float mirror = 0.03 + 0.97 * grazing * grazing * (0.2 + 0.8 * grazing);
  float fromSun = max(1.0 - dot(bounced, u_sun), 0.0);
  float glint = 1.4 * exp(-fromSun / 0.0035) + 0.1 * exp(-fromSun / 0.035);
  vec3 sky = (1.2 + 1.4 * u_night) * mix(skyColour(bounced), u_horizon, 0.45) * vec3(0.97, 1.02, 0.94) * mirror + u_sunlight * sun * glint * (0.3 + 1.8 * mirror + 3.0 * u_night);
  return own * (1.0 - 0.8 * mirror) + mix(sky, 0.02 * u_skylight * vec3(0.7, 1.0, 0.5), trees);
}
