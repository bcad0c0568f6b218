#version 300 es
precision highp float;
precision highp int;
#include ../include/ground.glsl
#include ../include/noise.glsl

uniform vec3 u_ground;
uniform vec3 u_land;
uniform vec3 u_visitor;
uniform float u_radius;

in vec2 v_offset;
in float v_life;

// A rock drawn as contour rings, as on a map. The outer ring shows around the object that stands on the table.
void main() {
  float fromCentre = length(v_offset);
  float height = fromCentre * (1.12 + 0.26 * noise(1.7 * v_offset + 9.0, 6));
  float inside = (1.0 - height) * u_radius;
  float contour = coverage(0.03 - abs(fract(5.0 * height + 0.5) - 0.5) * u_radius / 5.0);
  float lit = 0.42 + 0.2 * dot(v_offset, vec2(-0.7));
  vec3 stone = mix(u_ground, u_land, min(1.0, lit + 0.45 * contour));
  float ring = 0.8 * coverage(0.05 - abs(fromCentre - 0.96) * u_radius);
  o_colour = mix(vec4(stone, 1.0) * coverage(inside), vec4(u_visitor, 1.0), ring) * v_life;
}
