// Uses integer arithmetic, because hashes built on sin() differ between GPUs and decay as their input grows.
uint hashBits(ivec3 cell) {
  uvec3 mixed = uvec3(cell) * uvec3(1597334677u, 3812015801u, 2798796415u);
  uint bits = mixed.x ^ mixed.y ^ mixed.z;
  return (bits ^ (bits >> 15)) * 2246822519u;
}

// A random number from 0 to 1.
float hash(ivec3 cell) {
  return float(hashBits(cell) >> 8) / 16777216.0;
}

// Four coarser random numbers from 0 to 1, for the price of about one.
vec4 hash4(vec2 cell, int layer) {
  uint bits = hashBits(ivec3(cell, layer));
  bits ^= bits >> 16;
  return vec4(uvec4(bits, bits >> 8, bits >> 16, bits >> 24) & 255u) / 255.0;
}

// Smooth noise from 0 to 1. Each layer is independent of the others.
float noise(vec2 at, int layer) {
  ivec3 cell = ivec3(floor(at), layer);
  vec2 t = smoothstep(0.0, 1.0, fract(at));
  float upper = mix(hash(cell), hash(cell + ivec3(1, 0, 0)), t.x);
  float lower = mix(hash(cell + ivec3(0, 1, 0)), hash(cell + ivec3(1, 1, 0)), t.x);
  return mix(upper, lower, t.y);
}

// Four independent smooth noises from -0.5 to 0.5.
vec4 noise4(vec2 at, int layer) {
  vec2 cell = floor(at);
  vec2 t = smoothstep(0.0, 1.0, fract(at));
  vec4 upper = mix(hash4(cell, layer), hash4(cell + vec2(1, 0), layer), t.x);
  vec4 lower = mix(hash4(cell + vec2(0, 1), layer), hash4(cell + 1.0, layer), t.x);
  return mix(upper, lower, t.y) - 0.5;
}

// Turns a pattern by 37 degrees, so that its grid does not line up with the screen or with the last pattern.
const mat2 TURN = mat2(0.8, -0.6, 0.6, 0.8);
