#version 300 es
precision highp float;

uniform vec3 u_colour;

in vec2 v_offset;
in float v_life;
out vec4 o_colour;

void main() {
  float bloom = max(0.0, 1.0 - length(v_offset));
  float core = smoothstep(0.66, 0.86, bloom);
  o_colour = vec4((u_colour * (0.7 * bloom * bloom * bloom + core) + 0.35 * core) * v_life, 0.0);
}
