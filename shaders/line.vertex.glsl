#version 300 es
#include prelude/frame.glsl

// Two texels a point: x, y and half width; then curvature, glow and mark.
uniform highp sampler2D u_points;
uniform int u_count;
// Segments an instance.
uniform int u_run;
// Points from one corner to the next.
uniform int u_stride;
// How far the strip extends from the centreline, in half widths.
uniform float u_reach;

out vec2 v_centre;
out vec2 v_tangent;
out float v_across;
out float v_along;
out float v_halfWidth;
out float v_curvature;
out float v_glow;
out float v_mark;

// A mitre at a very sharp corner would shoot off; past this many widths it is cut short.
const float LONGEST_MITRE = 2.0;

vec3 point(int index, int part) {
  int texel = 2 * clamp(index, 0, u_count - 1) + part;
  int row = textureSize(u_points, 0).x;
  return texelFetch(u_points, ivec2(texel % row, texel / row), 0).xyz;
}

vec2 direction(vec2 span) {
  return span / max(length(span), 1e-9);
}

// Neighbouring segments share their corners exactly, so a translucent line has no gaps and no overlaps.
void main() {
  int index = min(u_stride * (gl_InstanceID * u_run + gl_VertexID / 2), u_count - 1);
  float side = gl_VertexID % 2 == 0 ? 1.0 : -1.0;
  vec3 here = point(index, 0);
  vec3 traits = point(index, 1);
  vec2 arriving = direction(here.xy - point(index - 1, 0).xy);
  vec2 leaving = direction(point(index + 1, 0).xy - here.xy);
  v_tangent = direction(arriving + leaving);
  float mitre = 1.0 / max(max(dot(v_tangent, arriving), dot(v_tangent, leaving)), 1.0 / LONGEST_MITRE);

  float bank = here.z + u_pixel;
  float reach = here.z * u_reach + u_pixel;
  // On the inside of a bend a wide strip stops at the bend's centre, or it would fold over itself.
  if (side * traits.x < 0.0) reach = max(bank, min(reach, 0.9 / abs(traits.x)));

  v_centre = here.xy;
  v_across = side * reach;
  v_along = float(index) / float(u_count - 1);
  v_halfWidth = here.z;
  v_curvature = traits.x;
  v_glow = traits.y;
  v_mark = traits.z;
  gl_Position = toClip(here.xy + v_across * mitre * vec2(v_tangent.y, -v_tangent.x));
}
