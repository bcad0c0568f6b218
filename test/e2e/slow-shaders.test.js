/** @module-tag slow */
// Direct3D can take seconds to compile a shader. These tests make WebGL behave that way.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launchSmall } from "#support/app.js";
import { expectRiverMoving, pidOf } from "#support/faults.js";
import { message } from "#support/osc.js";

const isRed = ([red, green, blue]) => red > 200 && green < 80 && blue < 80;

/** Runs in the view. Compiling in parallel goes on until `finishCompiling` is called. Otherwise it blocks for 7 s. */
function slowDownCompiling(isParallel) {
  const gl = document.querySelector("canvas").getContext("webgl2");
  const { COMPLETION_STATUS_KHR } = gl.getExtension("KHR_parallel_shader_compile");
  const [getExtension, getProgramParameter] = [gl.getExtension.bind(gl), gl.getProgramParameter.bind(gl)];
  gl.getExtension = (name) => (isParallel ? getExtension(name) : null);
  window.finishCompiling = () => delete gl.getProgramParameter;
  gl.getProgramParameter = (program, name) => {
    window.isCompiling = true;
    if (name === COMPLETION_STATUS_KHR) return false;
    // In software, the previous look compiles variants of its own shaders as it needs them. That must not end the wait.
    if (isParallel) return getProgramParameter(program, name);
    for (const end = performance.now() + 7000; performance.now() < end;);
    finishCompiling();
    return getProgramParameter(program, name);
  };
}

/** Changes to a look with a red river. Its ground is the same, so that only the view can tell that it has changed. */
async function changeLookSlowly({ isParallel }) {
  const show = await launchSmall({
    settings: { "lidar.ground": "#0b1019", "lidar.river": "#ff0000", "lidar.current": "#ff0000" },
  });
  const pid = await pidOf(show, "view");
  await show.page("view").evaluate(slowDownCompiling, isParallel);
  await show.send(message("/bend/preset", "s", "lidar"));
  return { show, pid, redPixels: async () => (await show.picture()).where(isRed).length };
}

async function expectNewLookInSameView({ show, pid, redPixels }) {
  await expect.poll(redPixels).toBeGreaterThan(100);
  expect(readFileSync(join(show.folder, "logs", "the-bend.log"), "utf8")).not.toMatch(/restarted/);
  expect(await pidOf(show, "view")).toBe(pid);
}

test("while a look compiles in the background, the river moves on in the previous one", async () => {
  const change = await changeLookSlowly({ isParallel: true });
  const view = change.show.page("view");
  await view.waitForFunction(() => window.isCompiling);
  await expectRiverMoving(change.show);
  expect(await change.redPixels()).toBe(0);
  await view.evaluate(() => finishCompiling());
  await expectNewLookInSameView(change);
});

test("a view that is blocked by compiling a look is not taken to have hung", async () => {
  await expectNewLookInSameView(await changeLookSlowly({ isParallel: false }));
});
