#version 300 es
precision highp float;
precision highp int;
#include ../include/viewport.glsl
#include ../include/noise.glsl
#include ../include/grain.glsl
#include ../include/light.glsl
#include ../include/shape.glsl
#include ../include/air.glsl

// Parallax occlusion mapping. The camera never rolls, so height only moves a point up its column of pixels. Each pixel
// looks down its column of the flat picture for the nearest thing that is tall enough to reach it.

uniform sampler2D u_flat;
uniform sampler2D u_flatShape;
// How many rows the flat picture has below the canvas.
uniform float u_rowsBelow;
uniform float u_maxSteps;
// At the camera's target, and how much nearer the land is for each row below.
uniform float u_rowsPerHeight;
uniform float u_nearnessPerRow;
uniform float u_cosTilt;
// The target's distance, as a share of the haze's.
uniform float u_hazes;
uniform float u_haziness;
uniform vec3 u_soil;

// In world units. Beside water, what is lower than this is the bare face of a bank.
const float BANK_HEIGHT = 0.034;

// By how many rows the land so many rows below reaches past this pixel.
float excess(float rows, float lift, float liftPerRow) {
  float top = texelFetch(u_flatShape, ivec2(gl_FragCoord.x, max(gl_FragCoord.y + u_rowsBelow - rows, 0.0)), 0).r;
  return top * (lift + rows * liftPerRow) - rows;
}

vec3 flatColour(float rows) {
  return textureLod(u_flat, (gl_FragCoord.xy + vec2(0.0, u_rowsBelow - rows)) / vec2(textureSize(u_flat, 0)), 0.0).rgb;
}

void main() {
  vec3 ray = pixelRay();
  float nearness = max(-ray.z / u_cosTilt, 1e-3);
  float lift = MAX_RELIEF * u_rowsPerHeight * nearness;
  float liftPerRow = MAX_RELIEF * u_rowsPerHeight * u_nearnessPerRow;
  float furthest = lift / max(1.0 - liftPerRow, 0.5);
  float stride = max(ceil(furthest / u_maxSteps), 1.0);

  // `front` is the last row that falls short, and `back` the first that reaches. `grazed` nearly did, and smooths an outline.
  vec2 back = vec2(stride * floor(furthest / stride), -1.0);
  vec2 front = vec2(back.x + stride, -stride);
  vec2 grazed = vec2(0.0, -1.0);
  for (; back.x > -0.5; back.x -= stride) {
    back.y = excess(back.x, lift, liftPerRow);
    if (back.y >= 0.0) break;
    if (back.y < front.y && front.y > grazed.y) grazed = front;
    front = back;
  }
  for (float gap = stride; gap > 1.5; gap = front.x - back.x) {
    vec2 middle = vec2(floor(0.5 * (front.x + back.x)), 0.0);
    middle.y = excess(middle.x, lift, liftPerRow);
    if (middle.y >= 0.0) back = middle;
    else front = middle;
  }
  float rise = max(back.y - front.y, 1e-3);
  float rows = mix(back.x, front.x, back.y / rise);

  // A steep face would stretch one row. So it takes the colour of its top, and is given leaves, or earth, of its own.
  float face = smoothstep(2.0, 5.0, rise);
  vec3 colour = flatColour(mix(rows, back.x - 0.5, face));
  float rowHeight = MAX_RELIEF / max(lift + rows * liftPerRow, 1e-3);
  float height = rows * rowHeight;
  vec2 place = u_eye.xy - ray.xy * (u_eye.z - height) / min(ray.z, -1e-3);
  vec4 leaves = noise4(TURN * vec2(place.x + 0.7 * place.y, 1.4 * height) * 75.0, 97) * smoothstep(1.0, 2.5, 0.013 / rowHeight);
  float sunBehind = smoothstep(-0.5, 0.7, -dot(ray.xy, u_sun.xy));
  float belowTop = smoothstep(0.0, 0.07, back.y * rowHeight + 0.04 * leaves.y);
  vec3 side = colour * mix(1.0, mix(0.55, 0.8, sunBehind), belowTop) * (1.0 + 0.9 * leaves.x);
  float isBank = step((front.y + front.x) * rowHeight, 0.006) * fadeOut(0.8, 1.0, height / BANK_HEIGHT + 0.5 * leaves.z) * smoothstep(0.05, 0.08, (back.y + back.x) * rowHeight);
  vec3 bank = toDisplay(lit(u_soil * (0.8 + 0.5 * leaves.w), 0.45 * sunBehind, 0.5));
  colour = mix(colour, mix(side, bank, isBank), face * u_hasSky);
  colour = mix(colour, flatColour(grazed.x), (1.0 + grazed.y) * min(1.0, 0.3 * lift));

  float hazes = u_hazes * length(ray) / nearness;
  float haze = 1.0 - exp(-hazes * (0.1 + 0.75 * hazes * (1.0 + 0.1 * hazes)));
  haze *= mix(u_haziness, 1.0, smoothstep(1.5, 2.8, hazes));
  vec3 air = toDisplay(skyColour(normalize(ray)));
  o_colour = vec4(sqrt(max(mix(colour * colour, air * air, haze * haze * (2.0 - haze) * 0.75 + 0.25 * haze), 0.0)) + grain() + dither(), 1.0);
}
