// What lies between a tilted camera and the land. See renderer/view/relief.ts.

uniform mat3 u_toRay;

in vec2 v_picture;
layout(location = 0) out vec4 o_colour;

// Its length is 1 in the middle of the picture.
vec3 pixelRay() {
  return u_toRay * vec3(v_picture, 1.0);
}
