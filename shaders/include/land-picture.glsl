// Reads the cached picture of the land. See renderer/view/land/land-cache.ts.

// Each strip is shaded into these two in turn. The strip fades from one to the other, so that a refresh is never seen.
uniform sampler2D u_pictures[2];
// Counts refreshed strips, and wraps after two whole pictures.
uniform int u_refreshCount;
uniform int u_strips;
uniform int u_stripHeight;
uniform float u_grain;
uniform int u_grainFrame;
// Where this picture lies in a larger one, in pixels, so that tiles do not repeat their grain.
uniform ivec2 u_offset;

in vec2 v_uv;
out vec4 o_colour;

// The land's colour, and its height in alpha.
vec4 cachedLand() {
  ivec2 texel = ivec2(v_uv * vec2(textureSize(u_pictures[0], 0)));
  float cycles = float(u_refreshCount - texel.y / u_stripHeight) / float(u_strips);
  float second = abs(2.0 * fract(0.5 * cycles) - 1.0);
  return mix(texelFetch(u_pictures[0], texel, 0), texelFetch(u_pictures[1], texel, 0), second);
}

float grain() {
  return u_grain * (hash(ivec3(ivec2(gl_FragCoord.xy) + u_offset, u_grainFrame)) - 0.5);
}
