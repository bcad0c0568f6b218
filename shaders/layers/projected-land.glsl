#version 300 es
precision highp float;
precision highp int;
#include ../include/ground.glsl
#include ../include/noise.glsl
#include ../include/grain.glsl
#include ../include/land-window.glsl

uniform float u_opacity;
// The lowest window is mirrored beyond its edges. Any other fades out at them.
uniform bool u_isLowest;

layout(location = 1) out vec4 o_shape;

void main() {
  vec2 place = placeInWindow(v_world);
  vec2 fromEdge = min(place, 1.0 - place);
  float cover = u_opacity * (u_isLowest ? 1.0 : smoothstep(0.0, 0.012, min(fromEdge.x, fromEdge.y)));
  if (u_isLowest) place = 1.0 - abs(2.0 * fract(0.5 * place) - 1.0);
  float second = shareOfSecondPicture(place.y * float(textureSize(u_pictures[0], 0).y));
  vec4 land = mix(textureLod(u_pictures[0], place, 0.0), textureLod(u_pictures[1], place, 0.0), second);
  o_colour = vec4(land.rgb + grain(), 1.0) * cover;
  o_shape = vec4(land.a, 0.0, 0.0, 1.0) * cover;
}
