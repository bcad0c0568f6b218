// The rectangle of the world that is being drawn: left, top, right, bottom.
uniform vec4 u_frame;
// The size of one pixel, in world units.
uniform float u_pixel;

vec4 toClip(vec2 world) {
  vec2 unit = (world - u_frame.xy) / (u_frame.zw - u_frame.xy);
  return vec4(2.0 * unit.x - 1.0, 1.0 - 2.0 * unit.y, 0.0, 1.0);
}

// How much of a pixel lies inside an edge, given how far inside its centre is.
float cover(float inside) {
  return smoothstep(-0.75 * u_pixel, 0.75 * u_pixel, inside);
}
