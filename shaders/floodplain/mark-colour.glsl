#version 300 es
precision highp float;
#include ../include/ribbon.glsl

// Stores whose mark a record leaves. It is an index, so it cannot share the floodplain's texture, whose edges are blended.
void main() {
  if (v_mark < 0.05) discard;
  o_colour = vec4(float(v_markColour) / 255.0);
}
