// Map patterns, fixed to the land. Each returns how much ink covers a pixel. Too fine for the pixels, they become a tint.

float stripes(float across, float spacing, float inkShare) {
  float fromLine = abs(fract(across / spacing) - 0.5) * spacing;
  return mix(inkShare, coverage(0.5 * inkShare * spacing - fromLine), smoothstep(1.8, 3.2, spacing / pixelSize()));
}

float dots(vec2 at, float spacing, float inkShare) {
  float fromCentre = length(fract(at / spacing) - 0.5) * spacing;
  return mix(inkShare, coverage(0.564 * sqrt(inkShare) * spacing - fromCentre), smoothstep(2.2, 3.6, spacing / pixelSize()));
}

// Five hatchings in the manner of Fisk's maps: two diagonals, dots, level lines and a mesh.
float hatching(vec2 at, int kind) {
  vec2 diagonal = vec2(at.x + at.y, at.x - at.y) * 0.7071;
  if (kind == 0) return stripes(diagonal.x, 0.27, 0.42);
  if (kind == 1) return dots(diagonal, 0.26, 0.4);
  if (kind == 2) return stripes(diagonal.y, 0.27, 0.42);
  if (kind == 3) return stripes(at.y, 0.25, 0.42);
  return max(stripes(diagonal.x, 0.32, 0.25), stripes(diagonal.y, 0.32, 0.25));
}
