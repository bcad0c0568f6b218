#version 300 es
#include prelude/frame.glsl

// x, y and the life that is left.
layout(location = 0) in vec3 a_dot;
uniform float u_radius;

out vec2 v_offset;
out float v_life;

void main() {
  v_offset = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
  v_life = a_dot.z;
  gl_Position = toClip(a_dot.xy + u_radius * v_offset);
}
