// Times a running show's frames on its GPU, look by look. It needs a real display, so it is not run by `npm run bench`.
// See docs/performance.md.
import { createSocket } from "node:dgram";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { message } from "#support/osc.js";

const TARGET_MS = 4;
const looks = process.argv.slice(2);
if (looks.length === 0) throw new Error("Name the looks to time, as in: node test/bench/gpu-time.js aerial night");

/** Runs in the view. In its result, `times` holds the GPU's milliseconds for each frame that was drawn. */
async function timeFrames(seconds) {
  const gl = document.querySelector("canvas").getContext("webgl2");
  const timer = gl.getExtension("EXT_disjoint_timer_query_webgl2");
  if (!timer) throw new Error("This graphics driver has no timer queries.");
  const request = requestAnimationFrame.bind(window);
  const queries = [];
  let drew;
  // The view skips a frame when nothing has changed, and those must not lower the figures.
  gl.useProgram = (program) => {
    drew = true;
    WebGL2RenderingContext.prototype.useProgram.call(gl, program);
  };
  window.requestAnimationFrame = (draw) =>
    request((now) => {
      const query = gl.createQuery();
      drew = false;
      gl.beginQuery(timer.TIME_ELAPSED_EXT, query);
      draw(now);
      gl.endQuery(timer.TIME_ELAPSED_EXT);
      if (drew) queries.push(query);
    });
  await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  window.requestAnimationFrame = request;
  delete gl.useProgram;
  await new Promise((resolve) => setTimeout(resolve, 1000));
  if (gl.getParameter(timer.GPU_DISJOINT_EXT) || !gl.getQueryParameter(queries.at(-1), gl.QUERY_RESULT_AVAILABLE))
    throw new Error("The GPU's timer was interrupted. Run this again.");
  return {
    renderer: gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL),
    size: `${gl.drawingBufferWidth}×${gl.drawingBufferHeight}`,
    fps: queries.length / seconds,
    times: queries.map((query) => gl.getQueryParameter(query, gl.QUERY_RESULT) / 1e6),
  };
}

const browser = await chromium.connectOverCDP("http://127.0.0.1:9333");
const view = browser
  .contexts()[0]
  .pages()
  .find((page) => page.url().includes("view"));
const socket = createSocket("udp4");
const rows = {};
for (const look of looks) {
  socket.send(message("/bend/preset", "s", look), 9000, "127.0.0.1");
  // A change of look fades, and redraws the floodplain.
  await sleep(8000);
  const { preset } = await (await fetch("http://127.0.0.1:8420/api/status")).json();
  if (preset !== look) throw new Error(`The show did not change to "${look}": its look is "${preset}".`);
  const { renderer, size, fps, times } = await view.evaluate(timeFrames, 10);
  const sorted = times.toSorted((a, b) => a - b);
  const at = (fraction) => Number(sorted[Math.floor(fraction * (sorted.length - 1))].toFixed(2));
  rows[look] = { size, fps, medianMs: at(0.5), percentile95Ms: at(0.95), mostMs: at(1) };
  if (look === looks[0]) console.log(renderer);
}
console.table(rows);
socket.close();
await browser.close();
process.exitCode = Object.values(rows).every(({ medianMs }) => medianMs < TARGET_MS) ? 0 : 1;
