// The direction toward the sun across the land: the upper left, as on relief maps. In the world, y runs down.
const vec2 SUN = vec2(-0.7071, -0.7071);

// Shadows are lit by the sky, so they are blue.
const vec3 SHADOW = vec3(0.36, 0.47, 0.56);

// How much of its contrast a pattern of some size keeps. One that is smaller than a pixel would only be noise.
float visibleDetail(float size) {
  return smoothstep(0.5, 3.2, size / u_pixelSize);
}
