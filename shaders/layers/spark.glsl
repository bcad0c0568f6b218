#version 300 es
precision highp float;

uniform vec3 u_spark;
// 0 draws a spark as added light. 1 draws it as ink, for looks on pale paper.
uniform float u_onPaper;

in vec2 v_offset;
in float v_life;
layout(location = 0) out vec4 o_colour;

void main() {
  float bloom = max(0.0, 1.0 - length(v_offset));
  float core = smoothstep(0.66, 0.86, bloom);
  vec3 light = u_spark * (0.7 * bloom * bloom * bloom + core) + 0.35 * core;
  o_colour = mix(vec4(light, 0.0), vec4(u_spark, 1.0) * core, u_onPaper) * v_life;
}
