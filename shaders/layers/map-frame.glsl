#version 300 es
precision highp float;
#include ../include/viewport.glsl

// The rectangle of the world that the whole picture shows, and the width of the frame in world units.
uniform vec4 u_pictureBounds;
uniform float u_frameWidth;
uniform vec3 u_ground;
uniform vec3 u_text;

in vec2 v_world;
out vec4 o_colour;

// The frame's bars are this many world units long, which is half a square of the map's grid.
const float BAR_LENGTH = 5.0;

// A blank margin, a heavy rule, and a chequered border.
void main() {
  vec2 fromSides = min(v_world - u_pictureBounds.xy, u_pictureBounds.zw - v_world);
  float inward = min(fromSides.x, fromSides.y);
  float along = fromSides.x < fromSides.y ? v_world.y : v_world.x;
  float unit = u_frameWidth;
  float heavyRule = coverage(0.05 * unit - abs(inward - 0.5 * unit));
  float border = coverage(0.1 * unit - abs(inward - 0.85 * unit));
  float blank = coverage(0.06 * unit - abs(inward - 0.85 * unit)) * coverage((abs(fract(0.5 * along / BAR_LENGTH - 0.25) - 0.5) - 0.25) * 2.0 * BAR_LENGTH);
  o_colour = vec4(mix(u_ground, u_text, 0.85 * max(heavyRule, border * (1.0 - blank))), 1.0) * coverage(0.93 * unit - inward);
}
