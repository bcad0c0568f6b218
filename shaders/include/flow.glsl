// Moving water, for the water shaders.

// The phase of the flow animation, which repeats from 0 to 1.
uniform float u_flow;
// 1 for the river. For a loop that has been cut off, it falls to 0 as the current dies.
uniform float u_life;

// How far a streak travels between appearing and fading, in world units. A longer one would cut across bends.
const float TRAVEL = 2.6;

// From -1 at the right bank to 1 at the left.
float sideOf() {
  return v_across / max(v_halfWidth, 1e-4);
}

// The water's speed as a multiple of its mean. It is fastest near the outer bank, and slowest over the bar.
float speedAt(float side) {
  return 1.0 + 0.62 * side * tanh(5.0 * v_bend);
}

// Noise that is fixed to the land and offset along the tangent, so a cutoff cannot make it jump. Two samples, half a
// cycle apart, are blended so that neither is seen to restart. Each lane of the river has its own streaks and speed.
float streaks(int lane, float speed, float frequency) {
  float sum = 0.0;
  for (int slide = 0; slide < 2; slide++) {
    float phase = fract(u_flow + 0.5 * float(slide) + 0.37 * float(lane));
    vec2 upstream = v_centre - v_tangent * TRAVEL * speed * (phase - 0.5);
    sum += noise(frequency * upstream, 2 * lane + slide) * (1.0 - abs(2.0 * phase - 1.0));
  }
  return sum;
}

// From 0 to 1. `lanes` is how many streaks fit between the centreline and a bank.
float flowPattern(float position, float lanes, float frequency) {
  // A river's ends, and a chute that is just opening, have no width.
  float scale = clamp(0.5 * v_halfWidth / pixelSize(), 1e-3, lanes);
  float lane = position * scale + 16.0;
  float first = floor(lane);
  float near = streaks(int(first), speedAt((first - 16.0) / scale), frequency);
  float far = streaks(int(first) + 1, speedAt((first - 15.0) / scale), frequency);
  return mix(near, far, smoothstep(0.0, 1.0, fract(lane)));
}

// A cut-off loop fades into the lake beneath it, from its ends first, where the river plugs it.
float loopOpacity() {
  float fromEnds = 4.0 * v_along * (1.0 - v_along);
  return u_life == 1.0 ? 1.0 : smoothstep(0.0, 0.5, fromEnds + 1.6 * u_life - 0.85) * smoothstep(0.0, 0.7, u_life);
}
