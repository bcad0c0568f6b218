#version 300 es
#include ../include/viewport.glsl

// x, y and the life that is left.
layout(location = 0) in vec3 a_sprite;
uniform float u_radius;

out vec2 v_world;
out vec2 v_offset;
out float v_life;

void main() {
  v_offset = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
  v_life = a_sprite.z;
  v_world = a_sprite.xy + u_radius * v_offset;
  gl_Position = toClip(v_world, 0.0);
}
