// Whether the pixels are small enough for the finest detail. It is a switch: see renderer/view/gl/program.ts.
uniform bool u_isClose;

// The size of this pixel in the world. ground.glsl and ribbon.glsl each define it.
float pixelSize();

// The fraction of a pixel that lies inside an edge, given how far inside its centre is.
float coverage(float inside) {
  return smoothstep(-0.75, 0.75, inside / pixelSize());
}

// How much of its contrast a pattern of some size keeps. One that is smaller than a pixel would only be noise.
float visibleDetail(float size) {
  return smoothstep(0.5, 3.2, size / pixelSize());
}
