#version 300 es
#include ../include/viewport.glsl

out vec2 v_uv;
out vec2 v_world;

// One triangle that covers the target.
void main() {
  v_uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  v_world = mix(u_viewBounds.xw, u_viewBounds.zy, v_uv);
  gl_Position = vec4(2.0 * v_uv - 1.0, 0.0, 1.0);
}
