#version 300 es
precision highp float;
#include ../include/ribbon.glsl

// Stores whose mark a record leaves. It is an index, so it cannot share the floodplain's texture, whose edges are blended.
void main() {
  if (v_mark < 0.05) discard;
  vec2 stronger = v_endMarks.x > v_endMarks.z ? v_endMarks.xy : v_endMarks.zw;
  o_colour = vec4(round(stronger.y / stronger.x) / 255.0);
}
