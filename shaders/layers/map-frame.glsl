#version 300 es
precision highp float;
#include ../include/pixels.glsl

// The whole picture, the width of the frame and that of a pixel, in the picture's units.
uniform vec4 u_pictureBounds;
uniform float u_frameWidth;
uniform float u_picturePixel;
uniform vec3 u_ground;
uniform vec3 u_text;

in vec2 v_picture;
layout(location = 0) out vec4 o_colour;

// The frame's bars are this long, which is half a square of the whole map's grid.
const float BAR_LENGTH = 5.0;

float pixelSize() {
  return u_picturePixel;
}

// A blank margin, a heavy rule, and a chequered border.
void main() {
  vec2 fromSides = min(v_picture - u_pictureBounds.xy, u_pictureBounds.zw - v_picture);
  float inward = min(fromSides.x, fromSides.y);
  float along = fromSides.x < fromSides.y ? v_picture.y : v_picture.x;
  float unit = u_frameWidth;
  float heavyRule = coverage(0.05 * unit - abs(inward - 0.5 * unit));
  float border = coverage(0.1 * unit - abs(inward - 0.85 * unit));
  float blank = coverage(0.06 * unit - abs(inward - 0.85 * unit)) * coverage((abs(fract(0.5 * along / BAR_LENGTH - 0.25) - 0.5) - 0.25) * 2.0 * BAR_LENGTH);
  o_colour = vec4(mix(u_ground, u_text, 0.85 * max(heavyRule, border * (1.0 - blank))), 1.0) * coverage(0.93 * unit - inward);
}
