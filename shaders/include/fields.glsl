// Farmland seen from above. Lanes divide the land into districts, and each district into fields at its own angle.

const float DISTRICT_SIZE = 9.0;

struct Field {
  // Four random numbers that are the same all over one field.
  vec4 random;
  // In world units.
  float fromHedge;
  float fromLane;
  // The distance across the furrows.
  float acrossFurrows;
};

Field fieldAt(vec2 world) {
  vec2 at = world / DISTRICT_SIZE;
  vec2 nearest = vec2(9.0);
  vec2 second = vec2(9.0);
  vec4 district;
  for (int i = 0; i < 9; i++) {
    vec2 cell = floor(at) + vec2(i % 3 - 1, i / 3 - 1);
    vec4 random = hash4(cell, 60);
    vec2 offset = cell + 0.15 + 0.7 * random.xy - at;
    if (dot(offset, offset) < dot(nearest, nearest)) {
      second = nearest;
      nearest = offset;
      district = random;
    } else if (dot(offset, offset) < dot(second, second)) second = offset;
  }
  Field field;
  field.fromLane = DISTRICT_SIZE * dot(0.5 * (nearest + second), normalize(second - nearest));

  float angle = 3.1416 * district.z;
  vec2 turned = mat2(cos(angle), -sin(angle), sin(angle), cos(angle)) * nearest * DISTRICT_SIZE;
  int layer = 61 + int(district.w * 255.0);
  float rowDepth = 1.5 + 0.9 * district.x;
  float row = floor(turned.y / rowDepth);
  vec4 ofRow = hash4(vec2(row, 0.0), layer);
  // Each plot of a row is split in two, at a random place.
  float plotWidth = 1.9 + 1.6 * ofRow.x;
  float along = turned.x / plotWidth + ofRow.y;
  float split = 0.25 + 0.5 * hash4(vec2(floor(along), row), layer + 300).x;
  float inPlot = fract(along);
  field.random = hash4(vec2(2.0 * floor(along) + step(split, inPlot), row), layer + 600);
  float fromSide = plotWidth * min(abs(inPlot - split), min(inPlot, 1.0 - inPlot));
  float fromEnd = rowDepth * (0.5 - abs(fract(turned.y / rowDepth) - 0.5));
  field.fromHedge = min(min(fromSide, fromEnd), field.fromLane);
  field.acrossFurrows = field.random.w < 0.7 ? turned.x : turned.y;
  return field;
}
