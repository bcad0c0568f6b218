#version 300 es
precision highp float;
#include ../include/ribbon.glsl

uniform vec3 u_colour;
uniform float u_opacity;
// The direction across the hatching.
uniform vec2 u_hatch;

const float HATCH_SPACING = 0.24;

// A hatched ribbon with an outline.
void main() {
  float inside = insideBank();
  vec2 world = v_centre + v_across * vec2(v_tangent.y, -v_tangent.x);
  float fromLine = abs(fract(dot(world, u_hatch) / HATCH_SPACING) - 0.5) * HATCH_SPACING;
  // Lines too close for the pixels merge into an even tint.
  float hatch = mix(0.3, coverage(0.036 - fromLine), smoothstep(1.8, 3.2, HATCH_SPACING / u_pixelSize));
  float outline = clamp((0.05 - inside) / u_pixelSize + 0.7, 0.0, 1.0);
  float ink = max(0.42 + 0.5 * hatch, outline);
  o_colour = vec4(u_colour * (1.0 - 0.35 * outline), 1.0) * ink * coverage(inside) * u_opacity;
}
