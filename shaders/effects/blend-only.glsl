#version 300 es
precision mediump float;

layout(location = 0) out vec4 o_colour;

// For passes whose whole effect is in their blending.
void main() {
  o_colour = vec4(0.0);
}
