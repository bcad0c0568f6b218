#version 300 es
precision highp float;
precision highp int;
#include prelude/frame.glsl
#include prelude/noise.glsl

uniform vec3 u_ground;
uniform vec3 u_land;
uniform vec3 u_visitor;
uniform float u_radius;

in vec2 v_offset;
in float v_life;
out vec4 o_colour;

// An outcrop as a map draws it, in rings of contour, inside a ring that shows from under the object.
void main() {
  float outward = length(v_offset);
  float height = outward * (1.12 + 0.26 * noise(1.7 * v_offset + 9.0, 6));
  float inside = (1.0 - height) * u_radius;
  float contour = cover(0.03 - abs(fract(5.0 * height + 0.5) - 0.5) * u_radius / 5.0);
  float lit = 0.42 + 0.2 * dot(v_offset, vec2(-0.7));
  vec3 stone = mix(u_ground, u_land, min(1.0, lit + 0.45 * contour));
  float ring = 0.8 * cover(0.05 - abs(outward - 0.96) * u_radius);
  o_colour = mix(vec4(stone, 1.0) * cover(inside), vec4(u_visitor, 1.0), ring) * v_life;
}
