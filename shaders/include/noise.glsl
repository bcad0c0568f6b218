// Uses integer arithmetic, because hashes built on sin() differ between GPUs and decay as their input grows.
float hash(ivec3 cell) {
  uvec3 mixed = uvec3(cell) * uvec3(1597334677u, 3812015801u, 2798796415u);
  uint bits = mixed.x ^ mixed.y ^ mixed.z;
  bits = (bits ^ (bits >> 15)) * 2246822519u;
  return float(bits >> 8) / 16777216.0;
}

// Smooth noise from 0 to 1. Each layer is independent of the others.
float noise(vec2 at, int layer) {
  ivec3 cell = ivec3(floor(at), layer);
  vec2 t = smoothstep(0.0, 1.0, fract(at));
  float upper = mix(hash(cell), hash(cell + ivec3(1, 0, 0)), t.x);
  float lower = mix(hash(cell + ivec3(0, 1, 0)), hash(cell + ivec3(1, 1, 0)), t.x);
  return mix(upper, lower, t.y);
}
