/** @module-tag slow */
// Software forgives arithmetic that gives NaN on a GPU. So every shader is drawn in a build that does not.
import { globSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openStudio } from "#support/browser.js";
import { ROOT } from "#support/folders.js";
import { strictShader } from "#support/strict-shaders/strict-shader.js";

const SHADERS = join(ROOT, "shaders");

let browser;
beforeAll(async () => {
  browser = await openStudio([], {
    entry: "strict-shaders/scenes.js",
    rewriteShader: (source, path) => strictShader(source, relative(SHADERS, path)),
  });
});
afterAll(() => browser.close());

function withIncludes(file) {
  const includes = readFileSync(join(SHADERS, file), "utf8").matchAll(/^#include (\S+)/gm);
  return [file, ...[...includes].flatMap(([, path]) => withIncludes(join(dirname(file), path)))];
}

test("every shader is drawn, in every look, and does nothing that is undefined or within rounding of it", async () => {
  for (const scene of await browser.page.evaluate(() => studio.SCENE_NAMES))
    expect.soft(await browser.page.evaluate((name) => studio.faultsOfScene(name), scene), scene).toEqual([]);

  const programs = await browser.page.evaluate(() => studio.allPrograms());
  // A shader with switches has a program for each set of their values.
  const drawnPairs = new Set(programs.flatMap(({ shaders, hasDrawn }) => (hasDrawn ? String(shaders) : [])));
  expect
    .soft(
      programs.filter(({ shaders }) => !drawnPairs.has(String(shaders))),
      "programs that drew no pixel",
    )
    .toEqual([]);
  const drawn = new Set(programs.flatMap(({ shaders, hasDrawn }) => (hasDrawn ? shaders.flatMap(withIncludes) : [])));
  expect(
    globSync("**/*.*", { cwd: SHADERS }).filter((file) => !drawn.has(file)),
    "files that were not drawn",
  ).toEqual([]);
}, 420_000);

const COVERING = "gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 4 * (gl_VertexID >> 1) - 1, 0, 1);";

/** Draws with two `main` functions. Their uniforms keep the compiler from working out the arithmetic itself. */
function tryShaders({ vertex = COVERING, fragment = "" }) {
  const head = `#version 300 es
    precision highp float;
    uniform float age, memory, zero;
    float freshness() { return 1.0 - age / memory; }`;
  const shaders = [
    strictShader(`${head}\nout float one;\nvoid main() { one = 1.0; ${vertex} }`, "vertex"),
    strictShader(`${head}\nin float one;\nout vec4 colour;\nvoid main() { ${fragment} }`, "fragment"),
  ];
  return browser.page.evaluate((pair) => studio.tryShaders(...pair, { age: 600, memory: 600, zero: 0 }), shaders);
}

/** Each expression is worked out in a column of its own, since a pixel reports only its first fault. */
const inColumns = (expressions) => ({
  fragment: expressions.map((one, i) => `if (int(gl_FragCoord.x) == ${i}) colour = vec4(float(${one}));`).join("\n"),
});

test("the strict build flags what is undefined, and what is within rounding of it", async () => {
  const expressions = [
    "sqrt(zero - 1.0)",
    "sqrt(freshness())",
    "sqrt(vec3(1.0, 1.0, age * 0.5 - 300.0))",
    "sqrt(1.0 - one)",
    "inversesqrt(zero)",
    "log(zero)",
    "log2(1e-7 + freshness())",
    "pow(freshness(), 2.0)",
    "pow(zero, zero)",
    "asin(age / memory)",
    "acos(-age / memory)",
    "atan(zero, zero)",
    "tanh(age)",
    "normalize(vec2(zero))",
    "inverse(mat2(zero))",
    "mod(vec2(age), zero)",
    "smoothstep(age, memory, 1.0)",
    "smoothstep(1.0, zero, vec2(1.0))",
    "clamp(1.0, age, memory * 1.0)",
    "clamp(1, int(age), 0)",
    "1.0 / zero",
    "1 / int(zero)",
    "int(-age) % 7",
  ];
  const { faults } = await tryShaders(inColumns(expressions));
  expect(faults.toSorted()).toEqual(expressions.map((one) => `fragment, main: ${one}`).toSorted());
});

test("the strict build passes an argument that has been made safe", async () => {
  const expressions = [
    "sqrt(max(freshness(), 0.0))",
    "sqrt(abs(freshness()))",
    "sqrt(0.5 * clamp(freshness(), 0.0, 1.0))",
    "sqrt(zero * age)",
    "pow(max(freshness(), 0.0), 2.0)",
    "asin(min(age / memory, 1.0))",
    "zero > 0.0 ? log(zero) : 0.0",
    "clamp(1.0, age, memory)",
  ];
  expect(await tryShaders(inColumns(expressions))).toEqual({ faults: [], hasDrawn: true });
});

test("the strict build flags a vertex that is off the screen, and a pixel that is discarded", async () => {
  expect(await tryShaders({ vertex: "gl_Position = vec4(9.0, 9.0, log(zero), 1.0);" })).toEqual({
    faults: ["vertex, main: log(zero)"],
    hasDrawn: false,
  });
  const { faults } = await tryShaders({ fragment: "colour = vec4(log(zero)); discard;" });
  expect(faults).toEqual(["fragment, main: log(zero)"]);
});
