// What lies between a tilted camera and the land. See renderer/view/relief.ts.

uniform mat3 u_toRay;
// From 0 straight above, to 1 at a good tilt.
uniform float u_haziness;

in vec2 v_picture;
layout(location = 0) out vec4 o_colour;

// Its length is 1 in the middle of the picture.
vec3 pixelRay() {
  return u_toRay * vec3(v_picture, 1.0);
}

// A lens is darker toward its corners.
float throughLens(float rayLength) {
  return 1.0 - 0.9 * u_haziness * min(rayLength - 1.0, 0.2);
}
