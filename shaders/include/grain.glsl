uniform bool u_hasGrain;
uniform float u_grain;
uniform int u_grainFrame;
// Where this picture lies in a larger one, in pixels, so that tiles do not repeat their grain.
uniform ivec2 u_offset;

float grain() {
  if (!u_hasGrain) return 0.0;
  return u_grain * (hash(ivec3(ivec2(gl_FragCoord.xy) + u_offset, u_grainFrame)) - 0.5);
}

// Dark gradients band in eight bits without it.
float dither() {
  return (hash(ivec3(gl_FragCoord.xy, -1)) - 0.5) / 255.0;
}
