#include viewport.glsl
#include pixels.glsl

// For every shader that is drawn by vertex/ground.glsl or vertex/sprite.glsl.
in vec2 v_world;
layout(location = 0) out vec4 o_colour;

// A tilted camera's pixel covers more land up the picture than across it. This is the mean of the two.
float pixelSize() {
  float depth = 1.0 / gl_FragCoord.w;
  return depth * sqrt(u_pixel.x * u_pixel.y * depth);
}

// The size across. It suits what stands upright, which a tilt does not shorten.
float pixelWidth() {
  return u_pixel.x / gl_FragCoord.w;
}

// The pixel at a place near this one.
vec2 pixelAt(vec2 world) {
  vec2 offset = world - v_world;
  vec3 clip = vec3(2.0 * gl_FragCoord.xy / u_targetSize - 1.0, 1.0) + gl_FragCoord.w * (u_toClip * vec3(offset, 0.0));
  return (0.5 + 0.5 * clip.xy / max(clip.z, 0.1)) * u_targetSize;
}

// The gradient of a smooth field, for each world unit.
vec2 gradientOf(float field) {
  vec2 right = dFdx(v_world);
  vec2 up = dFdy(v_world);
  float area = max(abs(right.x * up.y - right.y * up.x), 1e-12);
  return (dFdx(field) * vec2(-up.y, up.x) + dFdy(field) * vec2(right.y, -right.x)) / area;
}
