// See renderer/view/gl/viewport.ts. The matrix's third row gives a place's depth, which is 1 at the camera's target.
uniform mat3 u_toClip;
// How far one unit of height moves a point up in clip space, at a depth of 1.
uniform float u_lift;
// How much land a pixel covers at that depth, across the picture and up it.
uniform vec2 u_pixel;
uniform vec2 u_targetSize;

vec4 toClip(vec2 world, float height) {
  vec3 clip = u_toClip * vec3(world, 1.0);
  return vec4(clip.x, clip.y + u_lift * height, 0.0, clip.z);
}

// Falls from 1 at `low` to 0 at `high`. GLSL leaves smoothstep() undefined if its edges are reversed.
float fadeOut(float low, float high, float value) {
  return 1.0 - smoothstep(low, high, value);
}
