// Besides its colour, whatever has a height writes its shape:
//   r: the height of its top above the river, as a share of MAX_RELIEF;
//   g: 1 for open water, 0.5 for land, and 0 for what stands out of a flood;
//   b: how squarely it faces the sun;
//   a: the ground's own height, by `groundCode`. Only the land's shaders write this. For all others it is coverage.

// In world units.
const float MAX_RELIEF = 0.26;
const float OPEN_WATER = 1.0;
const float DRY_LAND = 0.5;
const float ABOVE_FLOODS = 0.0;
// The ends of the ground's code, in the model's metres.
const float LOWEST_CODED = -3.0;
const float HIGHEST_CODED = 3.4;

float groundCode(float metres) {
  return (metres - LOWEST_CODED) / (HIGHEST_CODED - LOWEST_CODED);
}

// For "over" blending.
vec4 shapeOf(float top, float wetness, float facing, float cover) {
  return vec4(top / MAX_RELIEF, wetness, facing, 1.0) * cover;
}
