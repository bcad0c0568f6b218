// Reads a grid that covers a rectangle of the world as a cubic B-spline, in four lookups. That leaves no trace of its cells.
vec4 smoothSample(highp sampler2D grid, vec4 bounds, vec2 world) {
  vec2 size = vec2(textureSize(grid, 0));
  vec2 at = (world - bounds.xy) / (bounds.zw - bounds.xy) * size - 0.5;
  vec2 t = fract(at);
  vec2 first = (1.0 - t) * (1.0 - t) * (1.0 - t) / 6.0;
  vec2 second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);
  vec2 last = t * t * t / 6.0;
  vec2 near = first + second;
  vec2 low = (floor(at) - 0.5 + second / near) / size;
  vec2 high = (floor(at) + 1.5 + last / (1.0 - near)) / size;
  vec4 upper = mix(textureLod(grid, vec2(high.x, low.y), 0.0), textureLod(grid, low, 0.0), near.x);
  vec4 lower = mix(textureLod(grid, high, 0.0), textureLod(grid, vec2(low.x, high.y), 0.0), near.x);
  return mix(lower, upper, near.y);
}
