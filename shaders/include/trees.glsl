// Tree crowns: one dome for each cell of a grid, moved off its centre at random.

struct Crown {
  // How much of the pixel is under one.
  float cover;
  // From 1 in its middle to 0 at its rim, and the slope of that dome.
  float dome;
  vec2 slope;
  // Each from 0 to 1, and the same all over one crown.
  float stature;
  float species;
};

// `density` is the share of cells that hold a tree. A tree grows from nothing as the density passes its own threshold.
// `radius` is that of the largest, as a share of the spacing. The smaller it is, the further they can stray.
Crown crownAt(vec2 world, float spacing, float radius, float density, int layer) {
  vec2 at = TURN * world / spacing;
  vec2 corner = floor(at - 0.5);
  vec4 chosen = vec4(0.5);
  vec3 nearest = vec3(1.0, 1.0, 1e-3);
  float tallest = -9.0;
  for (int i = 0; i < 4; i++) {
    vec2 cell = corner + vec2(i & 1, i >> 1);
    vec4 random = hash4(cell, layer);
    vec2 offset = at - cell - 0.5 - 2.0 * (1.04 - radius) * (random.xy - 0.5);
    float size = max(radius * (0.6 + 0.4 * random.w) * clamp(4.0 * (density * 1.25 - random.z), 0.0, 1.0), 1e-3);
    float dome = 1.0 - dot(offset, offset) / (size * size);
    float top = dome + random.w * step(0.0, dome);
    if (top > tallest) {
      tallest = top;
      chosen = random;
      nearest = vec3(offset, size);
    }
  }
  float fromCentre = length(nearest.xy) / nearest.z;
  Crown crown;
  crown.cover = clamp((1.0 - fromCentre) * nearest.z * spacing / pixelSize() + 0.5, 0.0, 1.0) * min(1.0, 8.0 * nearest.z) * step(fromCentre, 3.0);
  crown.dome = sqrt(max(1.0 - fromCentre * fromCentre, 0.0));
  crown.slope = -(nearest.xy * TURN) / nearest.z / (0.35 + crown.dome) * crown.cover;
  crown.stature = chosen.w;
  crown.species = fract(37.0 * chosen.z + 11.0 * chosen.x);
  return crown;
}

// Leaves point every way, so a crown catches a low sun far better than the ground does.
float leavesFacingSun(vec2 slope) {
  float square = (u_sun.z - dot(slope, u_sun.xy)) * inversesqrt(1.0 + dot(slope, slope));
  return clamp(0.2 + 0.8 * square, 0.04, 1.0);
}
