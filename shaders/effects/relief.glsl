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
// It is a multiple of 4. With no faces, it is 4.
uniform float u_maxSteps;
uniform bool u_hasFaces;
// At the camera's target, and how much nearer the land is for each row below.
uniform float u_rowsPerHeight;
uniform float u_nearnessPerRow;
uniform float u_cosTilt;
// The target's distance, as a share of the haze's.
uniform float u_hazes;
uniform vec3 u_soil;

// In world units. Beside water, what is lower than this is the bare face of a bank.
const float BANK_HEIGHT = 0.034;

// By how many rows the land so many rows below reaches past this pixel.
float excess(float rows, vec2 lift) {
  float top = texelFetch(u_flatShape, ivec2(gl_FragCoord.x, max(gl_FragCoord.y + u_rowsBelow - rows, 0.0)), 0).r;
  return top * (lift.x + rows * lift.y) - rows;
}

vec3 flatColour(float rows) {
  return textureLod(u_flat, (gl_FragCoord.xy + vec2(0.0, u_rowsBelow - rows)) / vec2(textureSize(u_flat, 0)), 0.0).rgb;
}

// Each is a count of rows below, and its excess. `front` is the last row that falls short, and `back` the first that
// reaches. `grazed` nearly did, and smooths an outline.
struct Hit {
  vec2 front;
  vec2 back;
  vec2 grazed;
};

// It takes four steps at a time, because a loop is slow in software.
Hit search(vec2 lift) {
  float furthest = lift.x / max(1.0 - lift.y, 0.5);
  float stride = max(ceil(furthest / (u_maxSteps + 0.5)), 1.0);
  float rows = stride * min(4.0 * ceil((floor(furthest / stride) + 1.0) / 4.0), u_maxSteps);
  Hit hit = Hit(vec2(rows, -stride), vec2(rows, -stride), vec2(0.0, -1.0));
  do {
    for (int i = 0; i < 4; i++) {
      rows -= stride;
      vec2 next = vec2(rows, excess(rows, lift));
      if (hit.back.y < 0.0) {
        if (next.y < hit.back.y && hit.back.y > hit.grazed.y) hit.grazed = hit.back;
        hit.front = hit.back;
        hit.back = next;
      }
    }
  } while (u_hasFaces && hit.back.y < 0.0 && rows > 0.5);
  for (int i = 0; i < 2 && u_hasFaces; i++) {
    vec2 middle = vec2(floor(0.5 * (hit.front.x + hit.back.x)), 0.0);
    middle.y = excess(middle.x, lift);
    if (middle.y >= 0.0) hit.back = middle;
    else hit.front = middle;
  }
  return hit;
}

// A steep face would stretch one row. So it takes the colour of its top, and is given leaves, or earth, of its own.
vec3 faceColour(vec3 top, Hit hit, float rows, vec2 lift, vec3 ray) {
  float rowHeight = MAX_RELIEF / max(lift.x + rows * lift.y, 1e-3);
  float height = rows * rowHeight;
  vec2 place = u_eye.xy - ray.xy * (u_eye.z - height) / min(ray.z, -1e-3);
  vec4 leaves = noise4(TURN * vec2(place.x + 0.7 * place.y, 1.4 * height) * 75.0, 97) * smoothstep(1.0, 2.5, 0.013 / rowHeight);
  float sunBehind = smoothstep(-0.5, 0.7, -dot(ray.xy, u_sun.xy));
  float belowTop = smoothstep(0.0, 0.07, hit.back.y * rowHeight + 0.04 * leaves.y);
  vec3 side = top * mix(1.0, mix(0.5, 0.72, sunBehind), belowTop) * (1.0 + 0.9 * leaves.x);
  float isOverWater = step((hit.front.y + hit.front.x) * rowHeight, 0.006) * smoothstep(0.05, 0.08, (hit.back.y + hit.back.x) * rowHeight);
  vec3 bank = toDisplay(lit(mix(u_soil, u_soil.ggg, 0.35) * (0.8 + 0.5 * leaves.w), 0.45 * sunBehind, 0.5));
  return mix(side, bank, isOverWater * fadeOut(0.8, 1.0, height / BANK_HEIGHT + 0.5 * leaves.z));
}

void main() {
  vec3 ray = pixelRay();
  float nearness = max(-ray.z / u_cosTilt, 1e-3);
  // The rows that the greatest height rises by here, and how many more for each row below.
  vec2 lift = MAX_RELIEF * u_rowsPerHeight * vec2(nearness, u_nearnessPerRow);
  Hit hit = search(lift);
  float rise = max(hit.back.y - hit.front.y, 1e-3);
  float rows = mix(hit.back.x, hit.front.x, clamp(hit.back.y / rise, 0.0, 1.0));
  float face = smoothstep(1.0, 4.0, rise - (hit.front.x - hit.back.x));
  vec3 colour = flatColour(mix(rows, hit.back.x - 0.5, u_hasFaces ? face : 0.6 * face));
  if (u_hasFaces) {
    colour = mix(colour, faceColour(colour, hit, rows, lift, ray), face * u_hasSky);
    colour = mix(colour, flatColour(hit.grazed.x), (1.0 + hit.grazed.y) * min(1.0, 0.3 * lift.x));
  }

  float rayLength = length(ray);
  float hazes = u_hazes * rayLength / nearness;
  // Haze lies in banks.
  hazes *= 1.0 + 0.45 * (noise(0.017 * (u_eye.xy - ray.xy * u_eye.z / min(ray.z, -1e-3) + u_cloudDrift), 99) - 0.5) * fadeOut(2.0, 2.9, hazes);
  float haze = (1.0 - exp(-hazes * (0.4 + 0.52 * hazes))) * mix(u_haziness, 1.0, smoothstep(1.5, 2.8, hazes));
  haze = max(haze, smoothstep(1.8, 3.0, hazes));
  // Thin haze is blue. Only a great depth of it takes the horizon's own colour.
  vec3 share = haze * mix(vec3(0.33, 0.42, 0.52), vec3(1.0), haze);
  vec3 air = compressed(skyColour(ray / rayLength));
  o_colour = vec4(sqrt(max(mix(colour * colour, air, share), 0.0)) * throughLens(rayLength) + (u_hasFaces ? grain() : 0.0) + dither(), 1.0);
}
