#version 300 es
precision highp float;

uniform sampler2D u_picture;
uniform float u_opacity;

layout(location = 0) out vec4 o_colour;

void main() {
  o_colour = vec4(texelFetch(u_picture, ivec2(gl_FragCoord.xy), 0).rgb, 1.0) * u_opacity;
}
