#include viewport.glsl

// The outputs of vertex/ribbon.glsl, for every shader that draws a ribbon.
in vec2 v_centre;
in vec2 v_tangent;
// The distance from the centreline, positive to the left of the flow.
in float v_across;
// How far along the line, from 0 to 1.
in float v_along;
in float v_halfWidth;
in float v_curvature;
in float v_glow;
in float v_mark;

out vec4 o_colour;

float insideBank() {
  return v_halfWidth - abs(v_across);
}
