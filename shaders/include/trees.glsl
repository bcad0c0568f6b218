// Trees seen from above: one crown for each cell of a grid, moved off its centre at random.

struct Canopy {
  // How much of the pixel is under a crown, and how much of the ground there is in a crown's shadow.
  float cover;
  float shadow;
  // From about -1 in the gaps to 1 on the sunny side of a crown.
  float light;
  // From 0 to 1, and the same all over one crown.
  float species;
};

// `density` is the share of cells that hold a tree. A tree grows from nothing as the density passes its own threshold.
Canopy canopyAt(vec2 world, float spacing, float density, int layer) {
  vec2 at = TURN * world / spacing;
  vec2 sun = TURN * SUN;
  vec2 corner = floor(at - 0.5);
  float edge = max(u_pixelSize / spacing, 0.04);
  Canopy canopy = Canopy(0.0, 0.0, -1.0, 0.5);
  float tallest = -1.0;
  for (int i = 0; i < 4; i++) {
    vec2 cell = corner + vec2(i & 1, i >> 1);
    vec4 random = hash4(cell, layer);
    vec2 offset = at - cell - 0.5 - 0.74 * (random.xy - 0.5);
    float radius = (0.42 + 0.22 * random.w) * smoothstep(0.0, 0.25, density * 1.25 - random.z);
    float fromCentre = length(offset);
    canopy.cover = max(canopy.cover, clamp((radius - fromCentre) / edge + 0.5, 0.0, 1.0) * min(1.0, 8.0 * radius));
    canopy.shadow = max(canopy.shadow, clamp((0.8 * radius - length(offset + 0.6 * radius * sun)) / (edge + 0.1) + 0.5, 0.0, 1.0) * min(1.0, 8.0 * radius));
    float dome = 1.0 - fromCentre * fromCentre / max(radius * radius, 1e-3);
    float top = dome * radius + 0.3 * random.w;
    if (dome > -1.2 && top > tallest) {
      tallest = top;
      canopy.light = 0.7 * dot(offset, sun) / max(radius, 0.3) + 0.5 * dome - 0.2 + 0.5 * (random.w - 0.5);
      canopy.species = fract(37.0 * random.z + 11.0 * random.x);
    }
  }
  return canopy;
}
