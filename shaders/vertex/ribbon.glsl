#version 300 es
#include ../include/viewport.glsl
#include ../include/visitors.glsl
#include ../include/noise.glsl
#include ../include/light.glsl

// Two texels for each point: x, y, half width and curvature; then glow, mark, bend and surge.
uniform highp sampler2D u_points;
uniform int u_count;
uniform int u_segmentsPerInstance;
// How far the strip extends from the centreline, in half widths.
uniform float u_extent;
// The same, on the inside of a bend and at a closing neck, where sand and bare earth need more room.
uniform float u_barExtent;
// Above the water. Each point's mark scales it.
uniform float u_height;

out vec2 v_world;
out vec2 v_centre;
out vec2 v_tangent;
out float v_across;
out float v_along;
out float v_halfWidth;
out float v_curvature;
out float v_glow;
out float v_mark;
out vec4 v_endMarks;
out vec3 v_visitor;
out float v_bend;
out float v_surge;
out float v_pixelSize;
out float v_underClouds;

// The longest mitre, in half widths. Without a limit, a very sharp corner would make a spike.
const float MAX_MITRE = 2.0;

vec4 point(int index, int part) {
  int texel = 2 * clamp(index, 0, u_count - 1) + part;
  int row = textureSize(u_points, 0).x;
  return texelFetch(u_points, ivec2(texel % row, texel / row), 0);
}

vec2 direction(vec2 span) {
  return span / max(length(span), 1e-9);
}

// How much land a pixel covers in one direction. It is limited, or a far ribbon would swell to fill the haze.
float pixelAlong(vec2 way, vec2 world) {
  vec3 clip = u_toClip * vec3(world, 1.0);
  float depth = max(clip.z, 0.1);
  vec2 across = u_toClip[0].xy - u_toClip[0].z * clip.xy / depth;
  vec2 down = u_toClip[1].xy - u_toClip[1].z * clip.xy / depth;
  float area = max(abs(across.x * down.y - across.y * down.x), 1e-12);
  return min(2.0 * depth * length((way.x * down - way.y * across).yx / u_targetSize) / area, 3.0);
}

// Neighbouring segments share their corners exactly, so a translucent line has no gaps and no overlaps.
void main() {
  int index = min(gl_InstanceID * u_segmentsPerInstance + gl_VertexID / 2, u_count - 1);
  float side = gl_VertexID % 2 == 0 ? 1.0 : -1.0;
  vec4 here = point(index, 0);
  vec4 attributes = point(index, 1);
  vec2 arriving = direction(here.xy - point(index - 1, 0).xy);
  vec2 leaving = direction(point(index + 1, 0).xy - here.xy);
  v_tangent = direction(arriving + leaving);
  float mitre = 1.0 / max(max(dot(v_tangent, arriving), dot(v_tangent, leaving)), 1.0 / MAX_MITRE);

  vec2 normal = vec2(v_tangent.y, -v_tangent.x);
  v_pixelSize = pixelAlong(normal, here.xy);
  float bank = here.z + v_pixelSize;
  float needsRoom = max(smoothstep(-0.05, 0.2, -side * attributes.z), smoothstep(0.2, 0.45, abs(attributes.x)));
  float extent = here.z * mix(u_extent, u_barExtent, needsRoom) + v_pixelSize;
  // On the inside of a bend a wide strip stops at the bend's centre, or it would fold over itself.
  if (side * here.w < 0.0) extent = max(bank, min(extent, 0.9 / abs(here.w)));

  v_centre = here.xy;
  v_across = side * extent;
  v_along = float(index) / float(u_count - 1);
  v_halfWidth = here.z;
  v_curvature = here.w;
  v_glow = attributes.x;
  int markColour = int(0.5 * attributes.y + 0.25);
  v_mark = attributes.y - 2.0 * float(markColour);
  vec2 mark = v_mark * vec2(1.0, markColour);
  v_endMarks = index % 2 == 0 ? vec4(mark, 0.0, 0.0) : vec4(0.0, 0.0, mark);
  v_visitor = u_visitors[markColour];
  v_bend = attributes.z;
  v_surge = attributes.w;
  v_world = here.xy + v_across * mitre * normal;
  v_underClouds = underClouds(v_world);
  gl_Position = toClip(v_world, u_height * v_mark);
}
