#version 300 es
precision highp float;
precision highp int;

#include ../include/ground.glsl
#include ../include/noise.glsl
#include ../include/shape.glsl
#include ../include/light.glsl

// It covers the world, whose bottom right corner this is. For water, only its alpha is used.
uniform sampler2D u_picture;
uniform vec2 u_corner;
uniform float u_opacity;
uniform float u_isWater;
uniform vec3 u_water;

layout(location = 1) out vec4 o_shape;

void main() {
  vec2 uv = 0.5 + 0.5 * v_world / u_corner;
  vec4 picture = texture(u_picture, uv) * u_opacity;
  if (picture.a == 0.0 || uv != clamp(uv, 0.0, 1.0)) discard;
  float sun = underClouds(v_world);
  vec3 light = lit(u_water, sun * (facingSun(vec2(0.0)) + 0.04 * u_hasSky), 1.0);
  light = mix(light, mirrored(light, rayTo(v_world), vec2(0.0), sun, 0.0), u_hasSky);
  o_colour = mix(picture, vec4(toDisplay(light), 1.0) * picture.a, u_isWater);
  o_shape = shapeOf(0.0, OPEN_WATER, 0.0, picture.a * u_isWater);
}
