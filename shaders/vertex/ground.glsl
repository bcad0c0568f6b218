#version 300 es
#include ../include/viewport.glsl

// A triangle of land that covers the target, up to where the haze hides it.
uniform vec2 u_groundTriangle[3];

out vec2 v_world;

void main() {
  v_world = u_groundTriangle[gl_VertexID];
  gl_Position = toClip(v_world, 0.0);
}
