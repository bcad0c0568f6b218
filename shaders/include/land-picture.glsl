// Reads the cached picture of the land. See renderer/view/land/land-cache.ts.

// Each strip is shaded into these two in turn. The strip fades from one to the other, so that a refresh is never seen.
uniform sampler2D u_pictures[2];
// How many times the whole picture has been refreshed, from 0 to 2.
uniform float u_cycles;
uniform float u_strips;
uniform float u_stripHeight;

in vec2 v_uv;
out vec4 o_colour;

// The land's colour, and its height in alpha.
vec4 cachedLand() {
  float cycles = u_cycles - floor(gl_FragCoord.y / u_stripHeight) / u_strips;
  float second = abs(2.0 * fract(0.5 * cycles) - 1.0);
  return mix(texture(u_pictures[0], v_uv), texture(u_pictures[1], v_uv), second);
}
