#version 300 es

// The rectangle of the picture that is being drawn: left, top, right, bottom.
uniform vec4 u_viewBounds;

out vec2 v_picture;

// One triangle that covers the target.
void main() {
  vec2 uv = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  v_picture = mix(u_viewBounds.xw, u_viewBounds.zy, uv);
  gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
