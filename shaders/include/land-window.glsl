// Reads a cached picture of the land. See renderer/view/land/land-window.ts.

uniform mat3 u_toWindow;
// As in shape.glsl.
uniform sampler2D u_windowShape;
// Each strip is lit into these two in turn, with its top in alpha. It fades from one to the other, so that a refresh is never seen.
uniform sampler2D u_pictures[2];
// How many times the whole picture has been refreshed, from 0 to 2.
uniform float u_cycles;
// The share of a strip that one row is, and the share of the picture that one strip is.
uniform vec2 u_stripSize;

// From 0 to 1 each way, inside the window.
vec2 placeInWindow(vec2 world) {
  vec3 clip = u_toWindow * vec3(world, 1.0);
  return 0.5 + 0.5 * clip.xy / max(clip.z, 1e-3);
}

float shareOfSecondPicture(float row) {
  float cycles = u_cycles - floor(row * u_stripSize.x) * u_stripSize.y;
  return abs(2.0 * fract(0.5 * cycles) - 1.0);
}
