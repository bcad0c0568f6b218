// The rectangle of the world that is being drawn: left, top, right, bottom.
uniform vec4 u_viewBounds;
// The size of one pixel, in world units.
uniform float u_pixelSize;

vec4 toClip(vec2 world) {
  vec2 unit = (world - u_viewBounds.xy) / (u_viewBounds.zw - u_viewBounds.xy);
  return vec4(2.0 * unit.x - 1.0, 1.0 - 2.0 * unit.y, 0.0, 1.0);
}

// Falls from 1 at `low` to 0 at `high`. GLSL leaves smoothstep() undefined if its edges are reversed.
float fadeOut(float low, float high, float value) {
  return 1.0 - smoothstep(low, high, value);
}

// The fraction of a pixel that lies inside an edge, given how far inside its centre is.
float coverage(float inside) {
  return smoothstep(-0.75 * u_pixelSize, 0.75 * u_pixelSize, inside);
}
