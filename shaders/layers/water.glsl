#version 300 es
precision highp float;
precision highp int;
#include ../include/ribbon.glsl
#include ../include/noise.glsl

uniform vec3 u_river;
uniform vec3 u_current;
uniform vec3 u_neck;
uniform vec3 u_visitor;
// The part of the half width over which the edge softens.
uniform float u_feather;
// The phase of the flow animation, which repeats from 0 to 1.
uniform float u_flow;

// How far a streak travels between appearing and fading, in world units. A longer one would cut across bends.
const float TRAVEL = 2.6;
const float LANES = 4.0;

// Noise that is fixed to the land and offset along the tangent, so a cutoff cannot make it jump. Two samples, half a
// cycle apart, are blended so that neither is seen to restart.
float streaks(int lane) {
  float sum = 0.0;
  for (int slide = 0; slide < 2; slide++) {
    float phase = fract(u_flow + 0.5 * float(slide) + 0.37 * float(lane));
    vec2 upstream = v_centre - v_tangent * TRAVEL * (phase - 0.5);
    sum += noise(0.6 * upstream, 2 * lane + slide) * (1.0 - abs(2.0 * phase - 1.0));
  }
  return sum;
}

void main() {
  float side = v_across / max(v_halfWidth, 1e-4);
  // The fastest water swings to the outside of each bend.
  float fromFastLane = side - 0.3 * tanh(4.0 * v_curvature);
  float lane = fromFastLane * min(LANES, 0.5 * v_halfWidth / u_pixelSize) + 8.0;
  float flow = mix(streaks(int(lane)), streaks(int(lane) + 1), smoothstep(0.0, 1.0, fract(lane)));
  float shade = 0.8 * fadeOut(0.22, 0.56, flow);

  float glow = v_glow * v_glow;
  vec3 water = mix(u_river, u_current, min(shade, 1.0));
  water = mix(water, u_visitor * (1.0 - 0.3 * shade), 0.8 * smoothstep(0.1, 0.45, v_mark));
  water = mix(water, u_neck * (1.08 - 0.25 * shade), smoothstep(0.0, 0.75, glow));
  float edge = coverage(insideBank()) * smoothstep(-u_pixelSize, u_feather * v_halfWidth, insideBank() + 0.9 * u_pixelSize);
  o_colour = vec4(water, 1.0) * edge;
}
