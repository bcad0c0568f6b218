#version 300 es
precision highp float;
precision highp int;

uniform sampler2D u_albedo;
uniform sampler2D u_shape;

out vec4 o_colour;

// A map's land has its light already.
void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  o_colour = vec4(texelFetch(u_albedo, texel, 0).rgb, texelFetch(u_shape, texel, 0).r);
}
